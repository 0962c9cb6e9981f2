"""Shapes as SVG path data, in the frame's own pixels."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from annotation.geometry.masks import mask_pixels
from annotation.geometry.shapes import Shape


def path_data(shape: Shape, tolerance: float) -> str:
    """A mask's outline may stray by `tolerance` pixels, which keeps a thumbnail's path short."""
    if shape["kind"] == "mask":
        return "".join(f"{_line(ring)}Z" for ring in _mask_rings(shape, tolerance))
    if shape["kind"] == "box":
        (left, top), (right, bottom) = shape["points"]
        return f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}Z"
    return _line(shape["points"]) + ("Z" if shape["kind"] == "polygon" else "")


def _line(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in points)


def _mask_rings(shape: Shape, tolerance: float) -> list[list[list[float]]]:
    pixels = mask_pixels(shape).view(np.uint8)
    rings, _ = cv2.findContours(pixels, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    first_centre = np.add(shape["points"][0], 0.5)
    return [(cv2.approxPolyDP(r, tolerance, True)[:, 0] + first_centre).tolist() for r in rings]
