"""A sheet is a labelled part of a frame as the trainer keeps it: pixels, and a byte per block."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import Shape, bounds
from annotation.geometry.truth import Label, truth
from annotation.images.decode import Pixels
from learning.engine.examples import Example, LabelClass, padded_to, shrunk
from learning.engine.grid import WINDOW_SIDE, counts, windows

BLOCK = 4
# A mark up to BLOCK² counts the pixels of a class in a block. These two say less:
LOOSE = 254  # inside a shape that holds the class somewhere
UNKNOWN = 255


class Sheet(NamedTuple):
    pixels: Pixels
    marks: Pixels  # class × block row × block column


def is_loose(shape: Shape) -> bool:
    """Boxes and accepted blobs enclose distress, but are mostly intact road inside."""
    if shape["class_id"] is None:
        return False
    return shape["kind"] == "box" or (shape["kind"] == "polygon" and shape["origin"] == "suggested")


def cut_sheets(
    example: Example, classes: Sequence[LabelClass], parents: dict[int, int], most_pixels: int
) -> list[Sheet]:
    """The frame's sheets, up to about `most_pixels`. Those that show shapes come first."""
    pixels, shrink = example.picture.read(), example.picture.shrink
    side = WINDOW_SIDE // (BLOCK * shrink) * BLOCK * shrink
    extents = [
        bounds(s) for label in example.labels for s in label.shapes if s["class_id"] is not None
    ]
    parts = list(windows(pixels.shape[1], pixels.shape[0], side))
    np.random.default_rng(len(extents)).shuffle(parts)
    parts.sort(key=lambda window: not any(window.around(*extent) for extent in extents))
    sheets: list[Sheet] = []
    for window in parts:
        marks = _marks(example, [each.id for each in classes], parents, window)
        if (marks != UNKNOWN).any():
            sheets.append(
                Sheet(padded_to(shrunk(pixels[window.within(0, 0)], shrink), BLOCK), marks)
            )
        if sum(sheet.pixels.size for sheet in sheets) >= most_pixels:
            break
    return sheets


def _marks(
    example: Example, class_ids: list[int], parents: dict[int, int], window: Window
) -> Pixels:
    shrink = example.picture.shrink
    side = BLOCK * shrink
    present, known = truth(example.labels, class_ids, window, parents)
    tight = present
    if any(is_loose(shape) for label in example.labels for shape in label.shapes):
        tight_labels = [
            Label([s for s in label.shapes if not is_loose(s)], label.class_ids, label.region)
            for label in example.labels
        ]
        tight = truth(tight_labels, class_ids, window, parents).present
    if example.picture.region:
        known &= rasterise(example.picture.region, window)
    planes = []
    for index in range(len(class_ids)):
        marks = (-(-counts(tight[index], side) // shrink**2)).astype(np.uint8)
        if tight is not present:
            marks[(marks == 0) & (counts(present[index], side) > 0)] = LOOSE
        marks[counts(known[index], side) * 2 < side**2] = UNKNOWN
        planes.append(marks)
    return np.stack(planes)
