"""Frames cut into windows and squares, which keeps memory bounded on line scans."""

import json
from collections.abc import Iterator
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import Shape

WINDOW_SIDE = 2048


def windows(width: int, height: int, side: int = WINDOW_SIDE) -> Iterator[Window]:
    for top in range(0, height, side):
        for left in range(0, width, side):
            yield Window(left, top, min(side, width - left), min(side, height - top))


def counts(mask: Mask, side: int) -> NDArray[np.int32]:
    """The set pixels in each square, row by row. Squares at the far edges may be cut short."""
    sums = np.asarray(cv2.integral(mask.view(np.uint8)), dtype=np.int32)
    rows, columns = (np.append(np.arange(0, length, side), length) for length in mask.shape)
    return np.diff(np.diff(sums[rows][:, columns], axis=0), axis=1)


def cells_in_region(region: list[Shape] | None, width: int, height: int, cell: int) -> Mask:
    """The cells that touch a region of interest."""
    return _cells_in_region(json.dumps(region), width, height, cell)


@lru_cache(maxsize=16)  # the frames of a survey share their region
def _cells_in_region(region: str, width: int, height: int, cell: int) -> Mask:
    inside = np.ones((-(-height // cell), -(-width // cell)), dtype=np.bool_)
    if shapes := json.loads(region):
        for window in windows(width, height, WINDOW_SIDE // cell * cell):
            part = counts(rasterise(shapes, window), cell) > 0
            place = Window(window.left // cell, window.top // cell, *part.shape[::-1])
            inside[place.within(0, 0)] = part
    return inside
