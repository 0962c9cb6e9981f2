"""One sigmoid per class, judged cell by cell and patch by patch, wherever a label speaks."""

from torch import Tensor
from torch.nn import functional

from learning.engine.patches import FEWEST_DISTRESS_PIXELS, PATCH, TOP_SHARE
from learning.engine.training.sheets import BLOCK, LOOSE, UNKNOWN

FULL_CELL_PIXELS = 8  # so many pixels of a class make a cell fully distressed
LOOSE_TARGET = 0.6  # for a cell inside a box, which may or may not show the class
LOOSE_COVER = 0.6  # a patch that boxes cover this far surely shows it
PATCH_WEIGHT = 0.4


def loss(logits: Tensor, marks: Tensor, stride: int) -> Tensor:
    """`logits` are N × class × cells × cells, `marks` N × class × blocks × blocks."""
    side = stride // BLOCK
    tight = functional.avg_pool2d((marks * (marks < LOOSE)).float(), side, divisor_override=1)
    loose = functional.avg_pool2d((marks == LOOSE).float(), side)
    unknown = functional.avg_pool2d((marks == UNKNOWN).float(), side)
    return _cell_loss(logits, tight, loose, unknown) + PATCH_WEIGHT * _patch_loss(
        logits, tight, loose, unknown, PATCH // stride
    )


def _cell_loss(logits: Tensor, tight: Tensor, loose: Tensor, unknown: Tensor) -> Tensor:
    target = (tight / FULL_CELL_PIXELS).clamp(max=1).maximum(loose * LOOSE_TARGET)
    return _cross_entropy(logits, target, ((tight > 0) | (unknown <= 0.5)).float())


def _patch_loss(logits: Tensor, tight: Tensor, loose: Tensor, unknown: Tensor, side: int) -> Tensor:
    """Thin cracks are never outlined exactly, so a patch only has to fire somewhere."""
    step = max(side // 2, 1)
    patches = logits.unfold(2, side, step).unfold(3, side, step).flatten(4)
    scores = patches.topk(max(side**2 // TOP_SHARE, 1)).values.mean(dim=4)
    tight, loose, unknown = (functional.avg_pool2d(x, side, step) for x in (tight, loose, unknown))
    is_distress = (tight * side**2 >= FEWEST_DISTRESS_PIXELS) | (loose >= LOOSE_COVER)
    is_intact = (tight + loose + unknown) == 0
    return _cross_entropy(scores, is_distress.float(), (is_distress | is_intact).float())


def _cross_entropy(logits: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    total = functional.binary_cross_entropy_with_logits(logits, target, weight, reduction="sum")
    return total / weight.amax(dim=1).sum().clamp(min=1)
