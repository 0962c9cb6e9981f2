"""The one rasteriser, shared by training, metrics, statistics and exports."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from annotation.geometry.masks import Mask, mask_pixels
from annotation.geometry.shapes import Shape, bounds


class Window(NamedTuple):
    """A part of a frame. Rasterising by windows keeps memory bounded on line scans."""

    left: int
    top: int
    width: int
    height: int

    def around(self, left: float, top: float, right: float, bottom: float) -> "Window | None":
        """The part of this window whose pixel centres lie within the given edges."""
        x0, y0 = max(self.left, math.ceil(left - 0.5)), max(self.top, math.ceil(top - 0.5))
        x1 = min(self.left + self.width, math.ceil(right - 0.5))
        y1 = min(self.top + self.height, math.ceil(bottom - 0.5))
        return Window(x0, y0, x1 - x0, y1 - y0) if x1 > x0 and y1 > y0 else None

    def within(self, left: int, top: int) -> tuple[slice, slice]:
        """Where this window lies in an array whose corner is at `left`, `top`."""
        x, y = self.left - left, self.top - top
        return slice(y, y + self.height), slice(x, x + self.width)


def rasterise(shapes: Iterable[Shape], window: Window) -> Mask:
    """The window's pixels whose centres lie in any of the shapes."""
    canvas = np.zeros((window.height, window.width), dtype=np.bool_)
    for shape in shapes:
        if part := window.around(*bounds(shape)):
            canvas[part.within(window.left, window.top)] |= _PAINTERS[shape["kind"]](shape, part)
    return canvas


def _box(shape: Shape, part: Window) -> Mask:
    return np.ones((1, 1), dtype=np.bool_)


def _mask(shape: Shape, part: Window) -> Mask:
    left, top = shape["points"][0]
    return mask_pixels(shape)[part.within(int(left), int(top))]


def _polygon(shape: Shape, part: Window) -> Mask:
    # OpenCV and Pillow also fill the outline, which doubles the area of a thin crack.
    x0, y0 = np.array(shape["points"], dtype=np.float64).T
    x1, y1 = np.roll(x0, -1), np.roll(y0, -1)
    first, last = (
        np.clip(np.ceil(y - 0.5) - part.top, 0, part.height).astype(np.intp)
        for y in (np.minimum(y0, y1), np.maximum(y0, y1))
    )
    counts = last - first
    edge = np.repeat(np.arange(len(x0)), counts)
    rows = np.arange(len(edge)) - (np.cumsum(counts) - last)[edge]
    along = (rows + part.top + 0.5 - y0[edge]) / (y1 - y0)[edge]
    crossings = x0[edge] + along * (x1 - x0)[edge]
    columns = np.clip(np.ceil(crossings - 0.5) - part.left, 0, part.width).astype(np.intp)
    flips = np.zeros((part.height, part.width + 1), dtype=np.bool_)
    np.logical_xor.at(flips, (rows, columns), True)
    return np.logical_xor.accumulate(flips[:, :-1], axis=1)


def _polyline(shape: Shape, part: Window) -> Mask:
    canvas = np.zeros((part.height, part.width), dtype=np.bool_)
    radius = shape["width"] / 2
    for (x0, y0), (x1, y1) in pairwise(shape["points"]):
        edges = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        near = part.around(*(np.array(edges) + np.array([-1, -1, 1, 1]) * radius))
        if near is None:
            continue
        x = np.arange(near.width, dtype=np.float32) + (near.left + 0.5 - float(x0))
        y = np.arange(near.height, dtype=np.float32)[:, None] + (near.top + 0.5 - float(y0))
        dx, dy = x1 - x0, y1 - y0
        along = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
        distance = np.hypot(x - along * dx, y - along * dy)
        canvas[near.within(part.left, part.top)] |= distance <= radius
    return canvas


_PAINTERS = {"box": _box, "mask": _mask, "polygon": _polygon, "polyline": _polyline}
