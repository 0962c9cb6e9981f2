"""Vary crops as other light and other driving directions would.

Zoom, blur, noise and changes of contrast all did harm: how sharp and how dark a mark is tells a
crack from grain.
"""

import torch
from torch import Tensor
from torch.nn import functional

MOST_LOG_GAIN = 0.3
SHADED_SHARE = 0.25
TURNS = 8  # the symmetries of a square


def augmented(pixels: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
    grey = _turned(pixels).float()
    grey *= _between(-MOST_LOG_GAIN, MOST_LOG_GAIN, grey).exp()
    shaded = grey[: max(round(len(grey) * SHADED_SHARE), 1)]
    shaded *= _shadows(shaded)
    return grey.clamp_(0, 255), _turned(marks)


def _turned(batch: Tensor) -> Tensor:
    # The crops come in random order, so each part of the batch can be turned as one.
    parts = enumerate(batch.tensor_split(TURNS))
    return torch.cat([(part if n < 4 else part.mT).rot90(n, (2, 3)) for n, part in parts])


def _shadows(grey: Tensor) -> Tensor:
    """Ragged areas of shade or sun. Few labelled frames show any, yet they look like distress."""
    count, _, side, _ = grey.shape
    broad, ragged = (
        functional.interpolate(
            torch.randn(count, 1, side // step + 1, side // step + 1, device=grey.device),
            size=side,
            mode="bilinear",
            align_corners=True,
        )
        for step in (64, 16)
    )
    outline = broad + ragged * _between(0, 0.6, grey) - 0.5
    cover: Tensor = (outline * _between(4, 34, grey)).sigmoid()
    return (cover * _between(-0.9, 0.4, grey)).exp()


def _between(low: float, high: float, batch: Tensor) -> Tensor:
    return batch.new_empty(len(batch), 1, 1, 1).uniform_(low, high)
