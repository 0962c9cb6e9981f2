"""LabelMe: one JSON file for each image."""

import math
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from annotation.formats.drawings import Drawing, Entry, ellipse, number, stated_size
from annotation.formats.files import File, Pile
from annotation.images.decode import decode


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("shapes"), list)


def read(document: dict[str, Any], file: File, pile: Pile) -> Iterator[Entry]:
    drawing = Drawing(stated_size(document.get("imageWidth"), document.get("imageHeight")))
    for shape in document["shapes"]:
        _draw(drawing, shape)
    yield Entry.of(file.name, [file.name, document.get("imagePath") or ""], [], drawing)


def _draw(drawing: Drawing, shape: dict[str, Any]) -> None:
    name = str(shape["label"] or "")
    points = [[number(x), number(y)] for x, y in shape["points"]]
    match kind := str(shape.get("shape_type") or "polygon").strip().lower():
        case "polygon" | "rotation" | "oriented_rectangle":
            drawing.add(name, "polygon", points)
        case "line" | "linestrip":
            drawing.add(name, "polyline", points)
        case "rectangle":  # two corners, or all four
            xs, ys = zip(*points, strict=True)
            drawing.add_box(name, (min(xs), min(ys), max(xs), max(ys)))
        case "circle":
            radius = math.dist(points[0], points[1])
            drawing.add(name, "polygon", ellipse(points[0], radius, radius))
        case "mask":
            pixels = decode(BytesIO(b64decode(shape["mask"])), grey=True) > 0
            drawing.add_pixels(name, pixels, int(points[0][0]), int(points[0][1]))
        case _:
            drawing.skip(name, kind)
