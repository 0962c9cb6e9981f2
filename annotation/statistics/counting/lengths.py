"""The length of cracks and seams, along the middle of what was marked."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.geometry.masks import Mask

_AROUND = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
_STAIRCASE = 1.5  # pixels by which a traced line may stray from the straight one that it stands for


def slender_parts(marked: Mask, widest: float) -> Mask:
    """The connected pieces that are nowhere wider than `widest` pixels."""
    image = np.pad(marked, 1).view(np.uint8)
    too_wide = cv2.distanceTransform(image, cv2.DIST_L2, 3) > widest / 2 + 1
    if not too_wide.any():
        return marked
    _, pieces = cv2.connectedComponents(image)
    return marked & ~np.isin(pieces, np.unique(pieces[too_wide]))[1:-1, 1:-1]


def centre_lines(marked: Mask) -> NDArray[np.float64]:
    """Rows of x, y and the length in pixels that the point stands for."""
    contours, _ = cv2.findContours(_thin(marked), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    samples = [np.empty((0, 3))]
    for contour in contours:
        corners = cv2.approxPolyDP(contour, _STAIRCASE, True)[:, 0] - 1.0
        for start, end in pairwise([*corners, corners[0]]):
            length = float(np.hypot(*(end - start)))
            count = int(length) + 1
            points = start + (np.arange(count)[:, None] + 0.5) / count * (end - start)
            # An outline runs along both sides of a line.
            samples.append(np.column_stack([points, np.full(count, length / count / 2)]))
    return np.concatenate(samples)


def _thin(marked: Mask) -> NDArray[np.uint8]:
    """Guo and Hall's thinning, on the set pixels alone. The result has a margin of one pixel."""
    image = np.pad(marked, 1).view(np.uint8)
    flat = image.ravel()
    offsets = [dy * image.shape[1] + dx for dy, dx in _AROUND]
    pixels, before = np.flatnonzero(flat), -1
    while len(pixels) != before:
        before = len(pixels)
        for removable in _REMOVABLE:
            goes = removable[sum(flat[pixels + step] << bit for bit, step in enumerate(offsets))]
            flat[pixels[goes]] = 0
            pixels = pixels[~goes]
    return image


def _removable(second_pass: bool) -> Mask:
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit) & 1 for bit in range(8))
    runs = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    pairs = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw)
    )
    must_stay = (n | ne | ~se) & e if second_pass else (s | sw | ~nw) & w
    removable: Mask = (runs == 1) & (pairs >= 2) & (pairs <= 3) & (must_stay == 0)
    return removable


_REMOVABLE = (_removable(False), _removable(True))
