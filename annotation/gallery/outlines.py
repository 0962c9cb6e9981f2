"""Shapes as SVG path data, in the frame's own pixels."""

import cv2
import numpy as np

from annotation.geometry.masks import mask_pixels
from annotation.geometry.shapes import Shape


def path_data(shape: Shape, tolerance: float) -> str:
    """A mask's outline may stray by `tolerance` pixels, which keeps a thumbnail's path short."""
    if shape["kind"] == "mask":
        return _mask_outlines(shape, tolerance)
    if shape["kind"] == "box":
        (left, top), (right, bottom) = shape["points"]
        return f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}Z"
    line = "M" + " ".join(f"{x:g} {y:g}" for x, y in shape["points"])
    return line + ("Z" if shape["kind"] == "polygon" else "")


def _mask_outlines(shape: Shape, tolerance: float) -> str:
    """Through the centres of the outermost pixels."""
    pixels = mask_pixels(shape).view(np.uint8)
    corner = tuple(map(int, shape["points"][0]))
    rings, _ = cv2.findContours(pixels, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=corner)
    numbers = (cv2.approxPolyDP(ring, tolerance, True).ravel().tolist() for ring in rings)
    return "".join(f"M{'.5 '.join(map(str, ring))}.5Z" for ring in numbers)
