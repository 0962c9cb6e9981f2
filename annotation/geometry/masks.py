"""Mask shapes: run lengths over the box between their corners, row by row, unset pixels first."""

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.geometry.shapes import Origin, Shape

Mask = NDArray[np.bool_]


def mask_shape(
    pixels: Mask, class_id: int | None, origin: Origin = "imported", left: int = 0, top: int = 0
) -> Shape | None:
    """The shape for a mask whose corner lies at `left`, `top`; None if no pixel is set."""
    x, y, width, height = cv2.boundingRect(pixels.view(np.uint8))
    if not width:
        return None
    flat = pixels[y : y + height, x : x + width].ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    runs: list[int] = np.diff(changes, prepend=0, append=flat.size).tolist()
    return {
        "kind": "mask",
        "class_id": class_id,
        "points": [[left + x, top + y], [left + x + width, top + y + height]],
        "runs": [0, *runs] if flat[0] else runs,
        "origin": origin,
    }


def mask_pixels(shape: Shape) -> Mask:
    """The pixels between a mask shape's corners."""
    (left, top), (right, bottom) = shape["points"]
    runs = shape["runs"]
    is_set = np.arange(len(runs)) % 2 == 1
    return np.repeat(is_set, runs).reshape(int(bottom - top), int(right - left))
