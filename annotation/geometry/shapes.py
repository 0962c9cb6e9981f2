"""Shapes as they are stored, sent to the browser and read from files.

Coordinates are pixels of the upright image, measured from its top-left corner, so that pixel
(0, 0) spans from 0 to 1. A box and a mask have two points, their opposite corners.
"""

import math
from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from fissura.errors import InputError

Kind = Literal["box", "polyline", "polygon", "mask"]
Origin = Literal["drawn", "suggested", "edited", "imported"]
Severity = Literal["low", "medium", "high"]
Point = list[float]

MAX_SHAPES = 10_000
MAX_POINTS = 100_000
MAX_LINE_WIDTH = 1_000
FEWEST_POINTS: dict[Kind, int] = {"box": 2, "mask": 2, "polyline": 2, "polygon": 3}


class Shape(TypedDict):
    kind: Kind
    class_id: int | None  # None marks a region to ignore
    points: list[Point]
    origin: Origin
    width: NotRequired[float]  # polylines only
    runs: NotRequired[list[int]]  # masks only: see `annotation.geometry.masks`
    severity: NotRequired[Severity]


def box(corners: Sequence[float], class_id: int | None, origin: Origin = "drawn") -> Shape:
    left, top, right, bottom = corners
    points = [[left, top], [right, bottom]]
    return {"kind": "box", "class_id": class_id, "points": points, "origin": origin}


def bounds(shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of everything that the shape paints."""
    xs, ys = zip(*shape["points"], strict=True)
    margin = shape.get("width", 0) / 2
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def clean_shapes(shapes: Sequence[Shape], width: int, height: int) -> list[Shape]:
    if len(shapes) > MAX_SHAPES:
        raise InputError(f"A frame can hold {MAX_SHAPES:,} shapes, not {len(shapes):,}.")
    return [clean_shape(shape, width, height) for shape in shapes]


def clean_shape(shape: Shape, width: int, height: int) -> Shape:
    """Check a shape against its frame, and return it with corners ordered and clamped."""
    kind, points = shape["kind"], shape["points"]
    _check_points(kind, points)
    cleaned = shape.copy()
    if kind != "polyline":
        cleaned.pop("width", None)
    elif not 0 < shape.get("width", 0) <= MAX_LINE_WIDTH:
        raise InputError(f"A polyline needs a width above 0 and up to {MAX_LINE_WIDTH} pixels.")
    if kind == "mask":
        _check_mask(shape, width, height)
        return cleaned

    cleaned.pop("runs", None)
    clamped = [[_clamp(x, width), _clamp(y, height)] for x, y in points]
    xs, ys = zip(*clamped, strict=True)
    has_extent = (max(xs) > min(xs), max(ys) > min(ys))
    if not (any(has_extent) if kind == "polyline" else all(has_extent)):
        raise InputError(f"A {kind} covers nothing inside the {width}×{height} frame.")
    cleaned["points"] = [[min(xs), min(ys)], [max(xs), max(ys)]] if kind == "box" else clamped
    return cleaned


def _clamp(value: float, limit: int) -> float:
    return round(min(max(float(value), 0.0), float(limit)), 2)


def _check_points(kind: Kind, points: list[Point]) -> None:
    fewest = FEWEST_POINTS[kind]
    if kind in ("box", "mask") and len(points) != fewest:
        raise InputError(f"A {kind} needs exactly two corners.")
    if not fewest <= len(points) <= MAX_POINTS:
        raise InputError(f"A {kind} needs between {fewest} and {MAX_POINTS:,} points.")
    if not all(len(point) == 2 and all(map(math.isfinite, point)) for point in points):
        raise InputError("Each point must be two finite numbers.")


def _check_mask(shape: Shape, width: int, height: int) -> None:
    (left, top), (right, bottom) = shape["points"]
    on_grid = all(float(value).is_integer() for value in (left, top, right, bottom))
    if not (on_grid and 0 <= left < right <= width and 0 <= top < bottom <= height):
        raise InputError(f"A mask's corners must be whole pixels of the {width}×{height} frame.")
    runs = shape.get("runs", [])
    if sum(runs) != (right - left) * (bottom - top) or min(runs) < 0:
        raise InputError("A mask's runs must add up to the area between its corners.")
    if not any(runs[1::2]):
        raise InputError("A mask covers nothing.")
