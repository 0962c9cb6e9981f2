"""AdamW, and Muon for the inner convolutions, which learns much more in a short run."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from learning.engine.network import Network

MOMENTUM = 0.9
MUON_DECAY = 0.1
WARM_UP = 0.05
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # from Keller Jordan's description of Muon


class Optimiser:
    """Follows a network's recipe, with its learning rates multiplied by `pace`."""

    def __init__(self, network: Network, pace: float, most_norm: float) -> None:
        self.network, self.pace, self.most_norm = network, pace, most_norm
        self.parameters, recipe = list(network.parameters()), network.recipe
        layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
        inner = [each.weight for each in layers if recipe.muon_rate and each is not network.head]
        self.velocities = {weight: torch.zeros_like(weight) for weight in inner}
        # The rates are tensors, so that a step recorded on a GPU sees them change.
        self.rates = torch.zeros(2, device=network.head.weight.device)
        self.adam = torch.optim.AdamW(
            [each for each in self.parameters if each not in self.velocities],
            self.rates[0],
            weight_decay=recipe.weight_decay,
            capturable=self.rates.is_cuda,
            fused=True,
        )

    def schedule(self, done: float) -> None:
        """For a share of the run: a short rise, then a straight fall to nothing."""
        factor = self.pace * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        self.rates[0].fill_(self.network.recipe.learning_rate * factor)
        self.rates[1].fill_(self.network.recipe.muon_rate * factor)

    @torch.no_grad()
    def step(self) -> None:
        nn.utils.clip_grad_norm_(self.parameters, self.most_norm, foreach=True)
        self.adam.step()
        if self.velocities:
            self._muon_step(self.rates[1])
        self.network.constrain()

    def _muon_step(self, rate: Tensor) -> None:
        """Momentum whose update is orthogonalised. torch's own Muon takes no convolutions."""
        updates = []
        for weight, velocity in self.velocities.items():
            assert weight.grad is not None
            velocity.mul_(MOMENTUM).add_(weight.grad)
            updates.append(weight.grad.add(velocity, alpha=MOMENTUM).flatten(1))
        kept = 1 - rate * MUON_DECAY
        for weight, update in zip(self.velocities, _orthogonalised(updates), strict=True):
            weight.mul_(kept).addcmul_(update.view(weight.shape), rate, value=-1)


def _orthogonalised(matrices: list[Tensor]) -> list[Tensor]:
    """Iterates on the Gram matrices, which are small and go through as one batch."""
    a, b, c = NEWTON_SCHULZ
    side = max(map(len, matrices))
    gram = torch.stack([functional.pad(m @ m.T, (0, side - len(m)) * 2) for m in matrices])
    squared_norm = gram.diagonal(dim1=1, dim2=2).sum(dim=1)[:, None, None] + 1e-14
    identity = torch.eye(side, device=gram.device)
    gram, product = gram / squared_norm, identity * squared_norm.rsqrt()
    for _ in range(5):
        factor = torch.baddbmm(gram, gram, gram, beta=b, alpha=c).add_(identity, alpha=a)
        gram, product = factor @ gram @ factor, factor @ product
    return [own[: len(m), : len(m)] @ m for own, m in zip(product, matrices, strict=True)]
