"""Turns a table of layers into modules, keeping track of the size of a patch as it shrinks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from torch import nn

REGULARISERS = ("dropout", "batchnorm", "both", "none")


class Conv(NamedTuple):
    size: int
    width: int
    dropout: float = 0  # on its inputs
    stride: int = 1
    padding: int = 0


class Pool(NamedTuple):
    round_up: bool = False


class Dense(NamedTuple):
    width: int
    dropout: float = 0


Layer = Conv | Pool | Dense


class Stack(NamedTuple):
    """`shared` gives the same on a whole frame as on each patch, so overlapping patches share it.

    Each patch is then a window on its output, `window` cells wide, with `jump` pixels a cell.
    """

    shared: nn.Sequential
    window: int
    jump: int
    per_patch: nn.Sequential
    width: int


def build(layers: Sequence[Layer], patch: int, channels: int, regulariser: str) -> Stack:
    if regulariser not in REGULARISERS:
        raise ValueError(f"The regulariser must be one of {', '.join(REGULARISERS)}.")
    modules: list[nn.Module] = []
    size, jump, sharing = patch, 1, True
    shared = (0, size, jump)
    for layer in layers:
        sharing = sharing and _ignores_patch_edges(layer, size)
        if isinstance(layer, Pool):
            modules.append(nn.MaxPool2d(2, ceil_mode=layer.round_up))
            size, jump = math.ceil(size / 2) if layer.round_up else size // 2, 2 * jump
        else:
            conv = layer if isinstance(layer, Conv) else Conv(size, layer.width, layer.dropout)
            if size + 2 * conv.padding < conv.size or size < 1:
                raise ValueError(f"A patch of {patch} px is too small for this network.")
            modules += _weighted(conv, channels, regulariser)
            size = (size + 2 * conv.padding - conv.size) // conv.stride + 1
            jump, channels = jump * conv.stride, conv.width
        if sharing and jump > 1:
            shared = (len(modules), size, jump)
    count, window, jump = shared
    return Stack(
        nn.Sequential(*modules[:count]), window, jump, nn.Sequential(*modules[count:]), channels
    )


def dropout(rate: float, regulariser: str) -> nn.Dropout:
    return nn.Dropout(rate if regulariser in ("dropout", "both") else 0)


def _ignores_patch_edges(layer: Layer, size: int) -> bool:
    if isinstance(layer, Pool):
        return not (layer.round_up and size % 2)
    return isinstance(layer, Conv) and not layer.padding


def _weighted(layer: Conv, channels: int, regulariser: str) -> list[nn.Module]:
    conv = nn.Conv2d(channels, layer.width, layer.size, layer.stride, layer.padding)
    drop = dropout(layer.dropout, regulariser)
    # He's initialisation, less the variance that dropout adds.
    nn.init.normal_(conv.weight, std=math.sqrt(2 * (1 - drop.p) / (channels * layer.size**2)))
    normalised = regulariser in ("batchnorm", "both")
    norm = [nn.BatchNorm2d(layer.width)] if normalised else []
    return [drop, conv, *norm, nn.ReLU(inplace=True)]
