"""How far two labels of one frame agree."""

import numpy as np

from annotation.geometry.masks import Mask
from annotation.geometry.truth import LabelLike
from annotation.review.cells import in_cells, widened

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
    a, b = (in_cells([label], class_ids, (width, height), cell) for label in (first, second))
    known = a.known & b.known
    pairs = zip(a.present & known, b.present & known, strict=True)
    shares = [_shared(ours, theirs) for ours, theirs in pairs if ours.any() or theirs.any()]
    return float(np.mean(shares)) if shares else 1.0


def _shared(ours: Mask, theirs: Mask) -> float:
    matched = (ours & widened(theirs)).sum() + (theirs & widened(ours)).sum()
    return float(matched / (ours.sum() + theirs.sum()))
