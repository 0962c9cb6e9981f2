"""The paper's patch classifiers. Each cell of the output is the verdict on the patch around it."""

import math
from dataclasses import replace

import torch
from torch import Tensor, nn

from learning.engine.network import Network, Recipe
from learning.engine.paper.coding import CODINGS
from learning.engine.paper.layers import Conv, Dense, Layer, Pool, build, dropout

_BAND = 8  # rows of cells at a time, since the first layers' outputs are very large
_LARGEST_PATCH = 256


class PatchNetwork(Network):
    layers: tuple[Layer, ...]
    stride = 32
    recipe = Recipe(steps=1500, batch=16, crop=64, learning_rate=5e-4, weight_decay=0)

    def __init__(
        self,
        classes: int,
        *,
        patch: int = 64,
        regulariser: str = "dropout",
        coding: str = "grey",
        weight_decay: float | None = None,
        max_norm: float | None = None,
    ) -> None:
        super().__init__()
        if coding not in CODINGS:
            raise ValueError(f"The coding must be one of {', '.join(CODINGS)}.")
        if not 64 <= patch <= _LARGEST_PATCH:
            raise ValueError(f"The patch must be 64 to {_LARGEST_PATCH} px wide.")
        if weight_decay is not None:
            self.recipe = replace(self.recipe, weight_decay=weight_decay)
        self.patch, self.max_norm = patch, max_norm
        self.margin = math.ceil((patch - self.stride) / 2)
        self.coding = CODINGS[coding]()
        stack = build(self.layers, patch, self.coding.channels, regulariser)
        self.shared, self.window, self.jump, self.per_patch, width = stack
        self.per_patch.append(dropout(0.5, regulariser))
        self.head = nn.Conv2d(width, classes, 1)

    def features(self, grey: Tensor) -> Tensor:
        height = _BAND * self.stride
        tops = range(0, grey.shape[2] - 2 * self.margin, height)
        bands = [self._band(grey[:, :, top : top + height + 2 * self.margin]) for top in tops]
        return torch.cat(bands, dim=2)

    def _band(self, grey: Tensor) -> Tensor:
        rows, columns = ((side - 2 * self.margin) // self.stride for side in grey.shape[2:])
        step = self.stride // self.jump
        shared = self.shared(self.coding(grey))
        windows = shared.unfold(2, self.window, step).unfold(3, self.window, step)
        patches = windows[:, :, :rows, :columns].permute(0, 2, 3, 1, 4, 5).flatten(0, 2)
        cells: Tensor = self.per_patch(patches)
        return cells.reshape(len(grey), rows, columns, -1).permute(0, 3, 1, 2)

    def classify(self, patches: Tensor) -> Tensor:
        """Logits, patch × class, for separate patches of exactly this network's size."""
        logits: Tensor = self.head(self.per_patch(self.shared(self.coding(patches))))
        return logits.flatten(1)

    @torch.no_grad()
    def prepare(self, grey: Tensor) -> None:
        self.coding.fit(grey)
        # Filters that start blind to brightness find thin cracks far sooner.
        first = self._convolutions()[0]
        first.weight -= first.weight.mean(dim=(2, 3), keepdim=True)
        first.weight *= 4

    @torch.no_grad()
    def constrain(self) -> None:
        if self.max_norm is not None:
            for layer in self._convolutions()[1:]:  # like dropout, it spares the first layer
                layer.weight.renorm_(2, 0, self.max_norm)

    def _convolutions(self) -> list[nn.Conv2d]:
        return [layer for layer in self.modules() if isinstance(layer, nn.Conv2d)]


class Asinvos(PatchNetwork):
    """A reconstruction that fits every statement in the paper's text."""

    # fmt: off
    layers = (
        Conv(5, 64), Conv(3, 96, 0.1), Pool(),
        Conv(4, 128, 0.2), Conv(3, 160, 0.2), Pool(),
        Conv(2, 192, 0.3), Conv(2, 192, 0.3), Pool(),
        Conv(2, 256, 0.3), Conv(2, 256, 0.3),
        Dense(1000, 0.5), Dense(500, 0.5),
    )
    # fmt: on


def _same(width: int, rate: float = 0) -> Conv:
    return Conv(3, width, rate, padding=1)


def _halve(width: int, rate: float) -> Conv:
    return Conv(2, width, rate, stride=2)


class AsinvosMod(PatchNetwork):
    """Its padding ties every layer to the patch's edges, so it scores patch by patch."""

    stride = 64
    recipe = replace(PatchNetwork.recipe, batch=32)
    # fmt: off
    layers = (
        _same(64), _same(64, 0.1), _same(96, 0.1), _halve(96, 0.1),
        _same(128, 0.2), _same(160, 0.2), _halve(160, 0.2),
        _same(192, 0.3), _halve(192, 0.3), _same(256, 0.3),
        Dense(1000, 0.5), Dense(500, 0.5),
    )
    # fmt: on


class Rcd(PatchNetwork):
    """Zhang et al. 2016. At 64 px its first pooling rounds up, so it scores patch by patch."""

    # The authors' L2 penalty of 0.0005 under SGD shrinks weights about as fast as this under AdamW.
    recipe = replace(PatchNetwork.recipe, learning_rate=1e-3, weight_decay=0.05)
    # fmt: off
    layers = (
        Conv(4, 48), Pool(round_up=True),
        Conv(5, 48), Pool(round_up=True),
        Conv(3, 48), Pool(round_up=True),
        Conv(4, 48), Pool(round_up=True),
        Dense(200),
    )
    # fmt: on
