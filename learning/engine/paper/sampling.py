"""The paper's patch protocol on labelled frames."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window
from annotation.images.decode import Pixels
from fissura.errors import InputError
from fissura.progress import Progress, silent
from learning.engine.examples import Example, LabelClass
from learning.engine.paper.paint import paint_mask
from learning.engine.paper.patchsets import (
    CONTEXT,
    UNKNOWN,
    Patches,
    PatchSet,
    Reservoir,
    Sampler,
    split_sizes,
)
from learning.engine.patches import FEWEST_DISTRESS_PIXELS, PATCH, answers

_STEP = 16  # between the positions from which patches are drawn
_EXAMPLES = 3


class _Cut(NamedTuple):
    """Every position in a frame, as rows × columns."""

    pixels: Pixels
    labels: NDArray[np.int8]
    has_paint: Mask


def sample_patches(
    splits: Mapping[str, Sequence[Example]],
    classes: Sequence[LabelClass],
    budget: int,
    *,
    without_paint: bool,
    progress: Progress = silent,
) -> Patches:
    rng = np.random.default_rng(0)
    sizes = split_sizes(budget)
    paint = Reservoir(sizes["test"] // 20, CONTEXT, rng)
    patches: Patches = {}
    pictures: list[PatchSet] = []
    for split, examples in splits.items():
        sampler = Sampler(split, sizes[split], CONTEXT, rng)
        for done, index in enumerate(rng.permutation(len(examples))):
            progress(done, len(examples), f"Drawing {split} patches")
            if not (cut := _cut(examples[index], classes)):
                continue
            left_out = cut.has_paint & without_paint
            sampler.offer(cut.pixels, np.where(left_out, UNKNOWN, cut.labels))
            if split == "test":
                paint.offer(cut.pixels, cut.has_paint & (cut.labels == 0))
                if len(pictures) < _EXAMPLES and (cut.labels == 1).any():
                    tiles = np.s_[:: PATCH // _STEP, :: PATCH // _STEP]
                    pictures.append(PatchSet(cut.pixels[tiles], cut.labels[tiles]))
        patches[split] = sampler.drawn()
    if len(paint.pixels):
        patches["paint"] = PatchSet(paint.pixels, np.zeros(len(paint.pixels), dtype=np.int8))
    return patches | {f"example-{n}": picture for n, picture in enumerate(pictures, start=1)}


def _cut(example: Example, classes: Sequence[LabelClass]) -> _Cut | None:
    try:
        grey = example.picture.read()
    except InputError:
        return None  # as in training, one unreadable frame does not stop the rest
    height, width = grey.shape
    nothing = np.zeros(grey.shape, dtype=np.bool_)
    by_class = answers(example, classes, Window(0, 0, width, height))
    present, labelled = by_class.get(None, (nothing, nothing))
    if min(height, width) < PATCH or not labelled.any():
        return None
    distress = _counts(present)
    unclear = (_counts(~labelled) > 0) | ((distress > 0) & (distress < FEWEST_DISTRESS_PIXELS))
    padded = np.pad(grey, (CONTEXT - PATCH) // 2, mode="reflect")
    return _Cut(
        pixels=sliding_window_view(padded, (CONTEXT, CONTEXT))[::_STEP, ::_STEP],
        labels=np.where(unclear, UNKNOWN, distress > 0).astype(np.int8),
        has_paint=_counts(paint_mask(grey)) > 0,
    )


def _counts(mask: Mask) -> NDArray[np.int32]:
    """The set pixels in the patch at each position."""
    sums = np.asarray(cv2.integral(mask.view(np.uint8)), dtype=np.int32)[::_STEP, ::_STEP]
    n = PATCH // _STEP
    return sums[n:, n:] - sums[:-n, n:] - sums[n:, :-n] + sums[:-n, :-n]
