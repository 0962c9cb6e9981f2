"""AdamW, and Muon for the inner convolutions, which learns much more in a short run."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from learning.engine.network import Network

MOMENTUM = 0.9
MUON_DECAY = 0.2
WARM_UP = 0.05
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # from Keller Jordan's description of Muon


class Muon(torch.optim.Optimizer):
    """Momentum whose update is orthogonalised. torch's own takes no convolutions."""

    def __init__(self, weights: Iterable[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in group["params"]:
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
            velocity.mul_(MOMENTUM).add_(weight.grad)
            update = _orthogonalised(weight.grad.add(velocity, alpha=MOMENTUM).flatten(1))
            weight.mul_(1 - group["lr"] * MUON_DECAY)
            weight.sub_(update.view(weight.shape) * group["lr"])


def _orthogonalised(matrix: Tensor) -> Tensor:
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


def optimisers(network: Network, pace: float) -> list[torch.optim.Optimizer]:
    """The optimisers of a network's recipe, with their learning rates multiplied by `pace`."""
    recipe = network.recipe
    chosen: list[torch.optim.Optimizer] = []
    inner: list[Tensor] = []
    if recipe.muon_rate:
        layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
        inner = [layer.weight for layer in layers if layer is not network.head]
        chosen.append(Muon(inner, recipe.muon_rate * pace))
    rest = [p for p in network.parameters() if all(p is not weight for weight in inner)]
    rate = recipe.learning_rate * pace
    return [*chosen, torch.optim.AdamW(rest, rate, weight_decay=recipe.weight_decay)]


def rate_factor(step: int, steps: int) -> float:
    """A short rise, then a straight fall to nothing."""
    done = (step + 0.5) / steps
    return min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
