"""What the trainer and inference ask of every network."""

import pkgutil
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn

from fissura.errors import InputError
from learning.engine.card import Options
from learning.engine.registry import NETWORKS

Module = TypeVar("Module", bound=nn.Module)


@dataclass(frozen=True)
class Recipe:
    steps: int  # from scratch, with plenty of labels
    batch: int
    crop: int  # pixels, a multiple of the stride
    learning_rate: float
    weight_decay: float = 0.0
    muon_rate: float = 0.0  # if set, inner convolutions learn by Muon instead of AdamW
    settling: float = 0.0  # the last share of the steps, in which batch statistics stay fixed
    parts: int = 1  # on a CPU, so many cores share each batch, instead of each layer


class Network(nn.Module):
    """Turns grey pixels into one logit per class and cell. Built as `cls(classes, **options)`."""

    stride: int  # pixels per cell: 8, 16, 32 or 64
    margin: int = 0  # the extra pixels that an unpadded network needs on every side
    reach: int = 0  # how far a padded network looks, as a multiple of 64; tiles overlap by this
    recipe: Recipe
    head: nn.Conv2d  # 1×1, from features to classes

    def features(self, grey: Tensor) -> Tensor:
        """From N × 1 × rows × columns of 0 to 255, margins included, to N × width × cells."""
        raise NotImplementedError

    def forward(self, grey: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(grey))
        return logits

    def prepare(self, grey: Tensor) -> None:
        """Fit the input coding to a sample, once, before training from scratch."""

    def constrain(self) -> None:
        """Put the weights back within their bounds after a step."""

    def fold(self) -> None:
        """Simplify layers for inference. The network cannot be trained or saved afterwards."""


def build_network(name: str, classes: int, options: Options) -> Network:
    if name not in NETWORKS:
        raise InputError(f"There is no network “{name}”. Choose from {', '.join(NETWORKS)}.")
    builder = pkgutil.resolve_name(NETWORKS[name].builder)
    try:
        network: Network = builder(classes, **options)
    except (TypeError, ValueError) as error:
        raise InputError(f"The options do not suit the {NETWORKS[name].title}: {error}.") from error
    return network


def keep_freed_memory() -> None:
    """Stop glibc from returning each layer's output to the system, only to fault it in again.

    It keeps blocks up to the size of the largest that was ever freed, to at most 32 MB.
    """
    torch.empty(30_000_000, dtype=torch.uint8)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def placed(network: Module, device: torch.device) -> Module:
    """Move the network to the device, in the memory layout that convolutions are fastest in."""
    return network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload, no-any-return]
