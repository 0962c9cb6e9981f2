"""One training step, in the way that each device is fastest at.

The default network's layers are so small that a GPU mostly waits for Python, and cores that share
a layer mostly wait for each other, above all on a busy machine.
"""

import copy
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import torch
from torch import Tensor

from learning.engine.network import Network
from learning.engine.training.loss import loss
from learning.engine.training.optimiser import Optimiser

Draw = Callable[[], tuple[Tensor, Tensor]]  # a batch of pixels and their marks
Step = Callable[[], Tensor]  # returns the loss

REHEARSALS = 3


@contextmanager
def stepping(network: Network, optimiser: Optimiser, draw: Draw) -> Iterator[Step]:
    def whole_step() -> Tensor:
        error = _backward(network, *draw())
        optimiser.step()
        return error

    if network.head.weight.is_cuda:
        optimiser.schedule(0)  # so that the rehearsals change no weight
        yield _recorded(whole_step)
    elif network.recipe.parts == 1:
        yield whole_step
    else:
        cores = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            with ThreadPoolExecutor(min(cores, network.recipe.parts)) as pool:
                yield _InParts(network, optimiser, draw, pool)
        finally:
            torch.set_num_threads(cores)


def _backward(network: Network, grey: Tensor, marks: Tensor, share: float = 1) -> Tensor:
    error = loss(network(grey), marks, network.stride) * share
    network.zero_grad()
    error.backward()
    return error.detach()


def _recorded(step: Step) -> Step:
    """A CUDA graph, which can be recorded only after the step has run a few times."""
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(REHEARSALS):
            step()
    with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
        error = step()

    def replay() -> Tensor:
        graph.replay()
        return error

    return replay


class _InParts:
    """Each core takes a part of the batch through its own twin of the network."""

    def __init__(
        self, network: Network, optimiser: Optimiser, draw: Draw, pool: ThreadPoolExecutor
    ) -> None:
        self.optimiser, self.draw, self.pool = optimiser, draw, pool
        self.twins = [network, *(_twin(network) for _ in range(network.recipe.parts - 1))]
        self.weights = list(zip(*(twin.parameters() for twin in self.twins), strict=True))
        self.next_batch = pool.submit(draw)

    def __call__(self) -> Tensor:
        count = len(self.twins)
        grey, marks = (whole.tensor_split(count) for whole in self.next_batch.result())
        errors = self.pool.map(_backward, self.twins, grey, marks, [1 / count] * count)
        self.next_batch = self.pool.submit(self.draw)
        error = torch.stack(list(errors)).sum()
        for own, *others in self.weights:
            for other in others:
                own.grad += other.grad
        self.optimiser.step()
        return error


def _twin(network: Network) -> Network:
    """Shares the network's weights, but has its own gradients and batch statistics."""
    twin = copy.deepcopy(network)
    for own, shared in zip(twin.parameters(), network.parameters(), strict=True):
        own.data = shared.data
    return twin
