"""Vary crops as other cameras, light and driving directions would."""

import torch
from torch import Tensor


def augmented(pixels: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
    grey = _turned(pixels).float()
    gain, contrast = (2 * torch.rand(2, len(grey), 1, 1, 1, device=grey.device) - 1).mul(0.4).exp()
    mean = grey.mean(dim=(2, 3), keepdim=True)
    return ((grey - mean) * contrast + mean).mul_(gain).clamp_(0, 255), _turned(marks)


def _turned(batch: Tensor) -> Tensor:
    # The crops come in random order, so each quarter of the batch can be flipped its own way.
    flips = [(), (2,), (3,), (2, 3)]
    return torch.cat([part.flip(axes) for part, axes in zip(batch.chunk(4), flips, strict=False)])
