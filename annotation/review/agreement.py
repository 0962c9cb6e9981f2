"""How far two labels of one frame agree."""

from collections.abc import Sequence

import cv2
import numpy as np

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window
from annotation.geometry.truth import LabelLike, Truth, truth

AGREES_FROM = 0.7
_CELLS_ACROSS = 32  # along the frame's shorter side


def agreement(first: LabelLike, second: LabelLike, width: int, height: int) -> float:
    """The mean, over the classes that either marks, of the share of marks that both make.

    Marks are counted in cells, with one cell of slack: two good traces of a thin crack share few
    pixels. Two labels that mark nothing agree fully.
    """
    marked = {shape["class_id"] for label in (first, second) for shape in label.shapes}
    class_ids = sorted(set(first.class_ids) & set(second.class_ids) & marked)
    if not class_ids:
        return 1.0
    cell = max(1, min(width, height) // _CELLS_ACROSS)
    a, b = (in_cells([label], class_ids, width, height, cell) for label in (first, second))
    known = a.known & b.known
    pairs = zip(a.present & known, b.present & known, strict=True)
    shares = [_shared(ours, theirs) for ours, theirs in pairs if ours.any() or theirs.any()]
    return float(np.mean(shares)) if shares else 1.0


def in_cells(
    labels: Sequence[LabelLike], class_ids: Sequence[int], width: int, height: int, cell: float
) -> Truth:
    """Present where any of a cell's pixels is, and known likewise. One row of cells at a time."""
    lefts = np.arange(0, width, cell).astype(np.intp)
    tops = np.arange(0, height, cell).astype(np.intp).tolist()
    rows = []
    for top, bottom in zip(tops, [*tops[1:], height], strict=True):
        strip = truth(labels, class_ids, Window(0, top, width, max(1, bottom - top)))
        rows.append([np.logical_or.reduceat(layer.any(axis=1), lefts, axis=1) for layer in strip])
    present, known = np.stack(rows, axis=2)
    return Truth(present, known)


def widened(cells: Mask) -> Mask:
    return cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(np.bool_)


def _shared(ours: Mask, theirs: Mask) -> float:
    matched = (ours & widened(theirs)).sum() + (theirs & widened(ours)).sum()
    return float(matched / (ours.sum() + theirs.sum()))
