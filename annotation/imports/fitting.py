"""Puts what a label file drew onto the upright frame."""

from typing import NamedTuple

import numpy as np

from annotation.formats.drawings import Drawing, Mark
from annotation.geometry.masks import mask_pixels, mask_shape
from annotation.geometry.shapes import MAX_SHAPES, Shape, clean_shape
from annotation.images.orientation import UPRIGHT, Size, turn_pixels, turn_point, turn_size
from fissura.errors import InputError

_ASPECT_TOLERANCE = 0.02


class Canvas(NamedTuple):
    size: Size  # upright
    orientation: int


def fit(drawing: Drawing, canvas: Canvas, drawn_on: str) -> Drawing:
    """The drawing in upright pixels. Shapes that cover nothing move to `skipped`."""
    if len(drawing.marks) > MAX_SHAPES:
        raise InputError(f"A frame can hold {MAX_SHAPES:,} shapes, not {len(drawing.marks):,}.")
    turn = _turn(drawing, canvas, drawn_on)
    fitted = Drawing(explicit=drawing.explicit, suggested=drawing.suggested)
    fitted.skipped = list(drawing.skipped)
    for name, shape in drawing.marks:
        try:
            fitted.marks.append(Mark(name, _upright(shape, drawing.relative, canvas.size, turn)))
        except InputError as error:
            fitted.skipped.append((name, f"“{name}”: {error}"))
    if drawing.region is not None:
        fitted.region = [_upright(shape, False, canvas.size, turn) for shape in drawing.region]
    return fitted


def _turn(drawing: Drawing, canvas: Canvas, drawn_on: str) -> int:
    """The orientation to apply: the image's own if the drawing was made on its stored pixels."""
    stored = turn_size(canvas.size, canvas.orientation)
    fits_upright, fits_stored = (_fits(drawing, size) for size in (canvas.size, stored))
    if drawing.size and not (fits_upright or fits_stored):
        sizes = "{}×{} pixels, but the image has {}×{}".format(*drawing.size, *canvas.size)
        raise InputError(f"It was made for {sizes}.")
    if fits_upright != fits_stored:
        return canvas.orientation if fits_stored else UPRIGHT
    if canvas.orientation != UPRIGHT and not drawn_on and (drawing.marks or drawing.region):
        raise InputError(
            f"The photo is turned by EXIF orientation {canvas.orientation}, and the file does not "
            "tell which way it was drawn. Say so with --drawn-on upright (as most tools show a "
            "photo) or --drawn-on stored."
        )
    return canvas.orientation if drawn_on == "stored" else UPRIGHT


def _fits(drawing: Drawing, size: Size) -> bool:
    if drawing.size is None or drawing.size == size:
        return True
    scales = drawing.relative and all(mark.shape["kind"] != "mask" for mark in drawing.marks)
    stretch = drawing.size[0] * size[1] / (drawing.size[1] * size[0])
    return scales and abs(stretch - 1) < _ASPECT_TOLERANCE


def _upright(shape: Shape, relative: bool, size: Size, turn: int) -> Shape:
    width, height = turn_size(size, turn)
    if shape["kind"] == "mask":
        shape = clean_shape(shape, width, height)
        return shape if turn == UPRIGHT else _turned_mask(shape, size, turn)
    points = [[x * width, y * height] for x, y in shape["points"]] if relative else shape["points"]
    moved = shape.copy()
    moved["points"] = [turn_point(point, turn, size) for point in points]
    return clean_shape(moved, *size)


def _turned_mask(shape: Shape, size: Size, turn: int) -> Shape:
    left, top = map(min, *(turn_point(point, turn, size) for point in shape["points"]))
    pixels = np.ascontiguousarray(turn_pixels(mask_pixels(shape), turn))
    return shape | (mask_shape(pixels, None, left=int(left), top=int(top)) or shape)
