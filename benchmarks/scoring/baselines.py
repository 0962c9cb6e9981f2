"""The two networks to beat, given every favour: batches, folded batch norm, channels last."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from annotation.images.decode import decode
from learning.engine.network import best_device, placed
from learning.engine.paper.networks import Asinvos
from learning.engine.patches import PATCH

CPU_BATCH = 17  # patches; larger batches fall out of the cache


def asinvos_rate(images: Sequence[Path]) -> float:
    """Frames a second, at 510 patches that do not overlap."""
    network = Asinvos(1).eval()
    placed(network, best_device())

    def score(grey: Tensor) -> Tensor:
        whole = nn.functional.pad(grey, (0, -grey.shape[3] % PATCH, 0, -grey.shape[2] % PATCH))
        patches = whole.unfold(2, PATCH, PATCH).unfold(3, PATCH, PATCH).reshape(-1, 1, PATCH, PATCH)
        batches = [patches] if grey.is_cuda else patches.split(CPU_BATCH)
        return torch.cat([network.classify(batch) for batch in batches])

    return _rate(score, images)


def resnet_rate(images: Sequence[Path]) -> float:
    """Frames a second for ResNet-18 up to its third stage. Weights do not matter to speed."""
    widths = [(64, 64), (64, 64), (64, 128), (128, 128), (128, 256), (256, 256)]
    network = nn.Sequential(
        nn.Conv2d(1, 64, 7, 2, 3),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(3, 2, 1),
        *(_Block(*pair) for pair in widths),
        nn.Conv2d(256, 1, 1),
    )
    return _rate(placed(network, best_device()), images)


class _Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.first = nn.Conv2d(inputs, outputs, 3, stride, 1)
        self.second = nn.Conv2d(outputs, outputs, 3, 1, 1)
        self.shortcut = nn.Identity() if stride == 1 else nn.Conv2d(inputs, outputs, 1, stride)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.second(self.first(inputs).relu_())
        return outputs.add_(self.shortcut(inputs)).relu_()


@torch.inference_mode()
def _rate(score: Callable[[Tensor], Tensor], images: Sequence[Path]) -> float:
    """The best frame's rate, with decoding left out."""
    device, seconds = best_device(), []
    for image in images:
        grey = torch.tensor(decode(image, grey=True), device=device)[None, None].float()
        started = time.perf_counter()
        with torch.autocast("cuda", enabled=grey.is_cuda):
            score(grey).cpu()
        seconds.append(time.perf_counter() - started)
    return 1 / min(seconds)
