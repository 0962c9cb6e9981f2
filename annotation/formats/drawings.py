"""What readers make of label files, before classes and frames are looked up."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

import cv2
import numpy as np

from annotation.geometry.masks import Mask, mask_shape
from annotation.geometry.shapes import Kind, Point, Severity, Shape
from annotation.images.orientation import Size
from fissura.errors import InputError

IGNORE, INTACT = "ignore", "intact"
LINE_WIDTH = 5.0  # for lines from tools that know no width
MODEL_OUTPUT = "It has confidence scores, so it is a model's output and not a label."
_MOST_PARTS = 200
_ELLIPSE_POINTS = 48


class Mark(NamedTuple):
    name: str  # of its class, as the file has it
    shape: Shape


@dataclass
class Drawing:
    """What one file says about one image."""

    size: Size | None = None  # of the image that it was drawn on
    relative: bool = False  # coordinates are shares of width and height
    marks: list[Mark] = field(default_factory=list)
    region: list[Shape] | None = None  # the part of the image that was looked at; None is all
    explicit: bool = False  # no marks means intact, and not just "never opened"
    suggested: bool = False  # a model had a hand in it
    skipped: list[tuple[str, str]] = field(default_factory=list)  # class name and reason

    def add(self, name: str, kind: Kind, points: Iterable[Sequence[object]]) -> Shape:
        shape: Shape = {
            "kind": kind,
            "class_id": None,
            "points": [[number(x), number(y)] for x, y in points],
            "origin": "imported",
        }
        if kind == "polyline":
            shape["width"] = LINE_WIDTH
        self.marks.append(Mark(name, shape))
        return shape

    def add_box(self, name: str, edges: Sequence[object], degrees: float = 0) -> Shape:
        """A box turned about its centre becomes a polygon."""
        left, top, right, bottom = map(number, edges)
        if not degrees % 360:
            return self.add(name, "box", [(left, top), (right, bottom)])
        centre = [(left + right) / 2, (top + bottom) / 2]
        return self.add(name, "polygon", turned(corners(left, top, right, bottom), centre, degrees))

    def add_pixels(self, name: str, pixels: Mask, left: int = 0, top: int = 0) -> Shape | None:
        shape = mask_shape(np.ascontiguousarray(pixels), None, left=left, top=top)
        if shape:
            self.marks.append(Mark(name, shape))
        return shape

    def add_parts(self, name: str, pixels: Mask) -> None:
        """One shape for each connected part, so that each can be edited and counted."""
        self.marks += [Mark(name, shape) for shape in connected_parts(pixels)]

    def skip(self, name: str, kind: str) -> None:
        self.skipped.append((name, f"Fissura has no shape like this {kind} of “{name}”."))


@dataclass
class Entry:
    """A label file's record of one image. Mask images are read only when `read` is called."""

    source: str  # the label file
    images: list[str]  # names that the image may have, likeliest first
    classes: list[str]  # those that the file declares
    read: Callable[[], Drawing]
    upright: bool = False  # known to be drawn on upright pixels
    lacks_intact: bool = False  # it names every pixel, but none as intact

    @classmethod
    def of(cls, source: str, images: list[str], classes: list[str], drawing: Drawing) -> "Entry":
        return cls(source, [str(name) for name in images if name], classes, lambda: drawing)


def connected_parts(pixels: Mask, left: int = 0, top: int = 0) -> list[Shape]:
    x, y, width, height = cv2.boundingRect(pixels.view(np.uint8))
    if not width:
        return []
    crop, left, top = pixels[y : y + height, x : x + width], left + x, top + y
    count, index, boxes, _ = cv2.connectedComponentsWithStats(crop.view(np.uint8))
    parts = [(np.ascontiguousarray(crop), 0, 0)]
    if count <= _MOST_PARTS:
        parts = [
            (index[y : y + height, x : x + width] == part, x, y)
            for part, (x, y, width, height, _) in enumerate(boxes[1:].tolist(), 1)
        ]
    shapes = (mask_shape(part, None, left=left + x, top=top + y) for part, x, y in parts)
    return [shape for shape in shapes if shape]


def number(value: object) -> float:
    """A coordinate. Tools on a German Windows write them with a decimal comma."""
    try:
        result = value if isinstance(value, float) else float(str(value).replace(",", "."))
    except ValueError:
        result = math.nan
    if not math.isfinite(result):
        raise InputError(
            "A coordinate is missing." if value is None else f"“{value}” is no number."
        )
    return result


def stated_size(width: object, height: object) -> Size | None:
    """Many tools leave the size out, or write zeros."""
    size = round(number(width or 0)), round(number(height or 0))
    return size if min(size) > 0 else None


def set_severity(shape: Shape | None, value: object) -> None:
    for severity in get_args(Severity):
        if shape and str(value).lower() == severity:
            shape["severity"] = severity


def pairs(flat: Sequence[object]) -> list[tuple[object, object]]:
    if len(flat) % 2:
        raise InputError("A polygon has an odd number of coordinates.")
    return list(zip(flat[::2], flat[1::2], strict=True))


def corners(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def ellipse(centre: Point, radius_x: float, radius_y: float, degrees: float = 0) -> list[Point]:
    angles = np.linspace(0, math.tau, _ELLIPSE_POINTS, endpoint=False)
    points = np.column_stack([radius_x * np.cos(angles), radius_y * np.sin(angles)]) + centre
    return turned(points.tolist(), centre, degrees)


def turned(points: list[Point], pivot: Point, degrees: float) -> list[Point]:
    """Clockwise, as the image is shown."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = ((x - pivot[0], y - pivot[1]) for x, y in points)
    return [[pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos] for x, y in offsets]
