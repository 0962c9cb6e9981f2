"""Follows a crack between two points: the cheapest path, where dark and likely pixels are cheap."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import diags_array
from scipy.sparse.csgraph import dijkstra

from annotation.geometry.raster import Window
from annotation.geometry.shapes import Point
from annotation.images.decode import Pixels
from annotation.predictions.maps import ProbabilityMap

_MOST_NODES = 150_000  # larger windows are reduced, which bounds the time
_LEAST_MARGIN = 40
_WIDEST_CRACK = 21  # in pixels of the reduced window

Plane = NDArray[np.float32]


def follow_crack(
    grey: Pixels, start: Point, end: Point, likely: ProbabilityMap | None = None
) -> list[Point]:
    """Both points must lie within the image."""
    window = _search_window(start, end, grey.shape[1], grey.shape[0])
    reduction = max(1.0, math.sqrt(window.width * window.height / _MOST_NODES))
    size = np.maximum(3, np.rint(np.divide(window[2:], reduction))).astype(int)
    step, corner = np.divide(window[2:], size), np.array(window[:2])

    part = cv2.resize(grey[window.within(0, 0)], size.tolist(), interpolation=cv2.INTER_AREA)
    cost = 0.02 + (1 - _darkness(part)) ** 3
    if likely:
        cost *= 1.5 - _sampled(likely, corner, step, size)
    ends = np.minimum((np.array([start, end]) - corner) // step, size - 1).astype(int)
    path = cv2.approxPolyDP(_cheapest_path(cost, *ends), 1.2, closed=False)[:, 0]
    return [start, *((path[1:-1] + 0.5) * step + corner).round(1).tolist(), end]


def _search_window(start: Point, end: Point, width: int, height: int) -> Window:
    margin = max(_LEAST_MARGIN, 0.35 * math.dist(start, end))
    corners = *np.minimum(start, end) - margin, *np.maximum(start, end) + margin
    window = Window(0, 0, width, height).around(*corners)
    assert window is not None
    return window


def _darkness(grey: NDArray[np.generic]) -> Plane:
    """How much darker a pixel is than both its sides, so that a shadow's edge does not count."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 1.2)
    closed = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((_WIDEST_CRACK,) * 2, np.uint8))
    depth = (closed - smooth) / (closed + 8)
    usual, deepest = np.percentile(depth, [50, 99.7])
    darkness: Plane = np.clip((depth - usual) / max(deepest - usual, 0.05), 0, 1)
    return darkness


def _sampled(
    likely: ProbabilityMap,
    corner: NDArray[np.int_],
    step: NDArray[np.float64],
    size: NDArray[np.int_],
) -> Plane:
    """The map's highest probability at each pixel of the reduced window."""
    to_cells = np.column_stack([np.diag(step), corner + step / 2]) / likely.cell
    to_cells[:, 2] -= 0.5
    return cv2.warpAffine(
        likely.probabilities.max(axis=0),
        to_cells,
        size.tolist(),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    ).astype(np.float32)


def _cheapest_path(
    cost: Plane, start: NDArray[np.int_], end: NDArray[np.int_]
) -> NDArray[np.int32]:
    # A column of walls keeps a step from wrapping round to the next row.
    walled = np.pad(cost, ((0, 0), (0, 1)), constant_values=np.inf)
    width, flat = walled.shape[1], walled.ravel()
    lengths = {1: 1, width: 1, width - 1: math.sqrt(2), width + 1: math.sqrt(2)}
    steps = [(flat[:-offset] + flat[offset:]) * length for offset, length in lengths.items()]
    graph = diags_array(steps, offsets=list(lengths), format="csr")
    first, last = (int(y * width + x) for x, y in (start, end))
    _, towards_end = dijkstra(graph, directed=False, indices=last, return_predecessors=True)
    nodes = [first]
    while nodes[-1] != last:
        nodes.append(towards_end[nodes[-1]])
    rows, columns = np.divmod(nodes, width)
    return np.column_stack([columns, rows]).astype(np.int32)
