"""Labels on a coarse grid, on which they can be compared with each other or with a model's map."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import cv2
import numpy as np

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window
from annotation.geometry.shapes import Shape
from annotation.geometry.truth import Label, LabelLike, Truth, truth

_BAND_PIXELS = 4_000_000  # a line scan is rasterised in bands, which bounds the memory


def in_cells(
    labels: Sequence[LabelLike],
    class_ids: Sequence[int],
    size: tuple[int, int],
    cell: float,
    parents: Mapping[int, int] | None = None,
) -> Truth:
    """A cell is present if any of its pixels is, and known likewise."""
    width, height = size
    lefts, tops = (np.arange(0, extent, cell).astype(np.intp) for extent in size)
    edges = [*tops.tolist(), height]
    rows_per_band = max(1, int(_BAND_PIXELS / (width * cell)))
    rows = []
    for first in range(0, len(tops), rows_per_band):
        band = edges[first : first + rows_per_band + 1]
        pixels = truth(labels, class_ids, Window(0, band[0], width, band[-1] - band[0]), parents)
        for top, bottom in pairwise(np.subtract(band, band[0])):
            rows.append([layer[:, top:bottom].any(axis=1) for layer in pixels])
    present, known = np.logical_or.reduceat(np.stack(rows, axis=2), lefts, axis=3)
    return Truth(present, known)


def wholly_inside(region: list[Shape], size: tuple[int, int], cell: float) -> Mask:
    all_but_region = Label(shapes=region, class_ids=[0])  # shapes without a class are left out
    outside: Mask = in_cells([all_but_region], [0], size, cell).known[0]
    return ~outside


def widened(cells: Mask) -> Mask:
    return cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(np.bool_)
