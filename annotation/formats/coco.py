"""COCO: one JSON file with boxes, polygons and run-length masks."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from tempfile import TemporaryFile
from typing import Any

import orjson

from annotation.formats.datasets import Dataset, Item, class_index
from annotation.formats.drawings import (
    MODEL_OUTPUT,
    Drawing,
    Entry,
    corners,
    number,
    pairs,
    set_severity,
    stated_size,
)
from annotation.formats.files import File, Pile
from annotation.formats.outlines import area_of, box_of, polygons_of
from annotation.formats.rle import decode_rle, encode_rle
from annotation.geometry.shapes import Shape, bounds
from fissura.errors import InputError

Record = dict[str, Any]

_ATTRIBUTES = ("origin", "severity", "width")


def recognises(document: Any) -> bool:
    return isinstance(document, dict) and {"images", "categories"} <= document.keys()


def read(document: Record, file: File, pile: Pile) -> Iterator[Entry]:
    names = {
        _id(category["id"]): str(category["name"] or "") for category in document["categories"]
    }
    classes = list(names.values())
    images = {_id(image["id"]): image for image in document["images"]}
    if len(images) < len(document["images"]) or len(names) < len(document["categories"]):
        raise InputError("Two images or two categories share an id, so its shapes are ambiguous.")
    by_image = defaultdict(list)
    for annotation in document.get("annotations") or []:
        by_image[_id(annotation["image_id"])].append(annotation)
    for image_id in sorted(by_image.keys() - images.keys()):
        pile.report("unmatched", file.name, f"It has shapes for image id {image_id}, not listed.")
    for image_id, image in images.items():
        with pile.reading(file, image.get("file_name", f"Image {image_id}")):
            drawing = Drawing(stated_size(image.get("width"), image.get("height")))
            for annotation in by_image[image_id]:
                _draw(drawing, annotation, names)
            yield Entry.of(file.name, [image["file_name"]], classes, drawing)


def _id(value: object) -> str:
    return str(value).removesuffix(".0")  # scripts mix 7, "7" and 7.0


def _draw(drawing: Drawing, annotation: Record, names: dict[str, str]) -> None:
    name = names.get(_id(annotation["category_id"]))
    if name is None:
        raise InputError(f"Category {annotation['category_id']} is not listed.")
    if number(annotation.get("score") or 1) < 1:
        raise InputError(MODEL_OUTPUT)
    first = len(drawing.marks)
    attributes = annotation.get("attributes") or {}
    outline = annotation.get("segmentation")
    if "polyline" in attributes:
        line = drawing.add(name, "polyline", attributes["polyline"])
        line["width"] = number(attributes["width"])
    elif isinstance(outline, dict):
        _draw_mask(drawing, name, outline)
    elif outline and any(outline):
        for polygon in outline if isinstance(outline[0], list) else [outline]:
            _draw_polygon(drawing, name, polygon)
    elif annotation.get("bbox") and not annotation.get("keypoints"):
        x, y, width, height = map(number, annotation["bbox"])
        if min(width, height) < 0:
            raise InputError("A box has a negative width or height.")
        degrees = number(attributes.get("rotation") or 0)
        drawing.add_box(name, (x, y, x + width, y + height), degrees)
    else:
        drawing.skip(name, "annotation without box or outline")
    for mark in drawing.marks[first:]:
        set_severity(mark.shape, attributes.get("severity"))


def _draw_polygon(drawing: Drawing, name: str, flat: list[object]) -> None:
    shape = drawing.add(name, "polygon", pairs(flat))
    if len(points := shape["points"]) == 4 and points == corners(*bounds(shape)):
        shape["kind"], shape["points"] = "box", points[::2]


def _draw_mask(drawing: Drawing, name: str, rle: Record) -> None:
    pixels = decode_rle(rle)
    size = (pixels.shape[1], pixels.shape[0])
    if size != (drawing.size or size):
        raise InputError(f"A mask has {size[0]}×{size[1]} pixels, unlike its image.")
    drawing.size = size
    drawing.add_pixels(name, pixels)


def write(dataset: Dataset) -> None:
    categories = [{"id": index, "name": name} for index, name in enumerate(dataset.classes, 1)]
    head = {"info": {"description": "Fissura"}, "licenses": [], "categories": categories}
    ids = count(1)
    with dataset.target.stream("annotations.json") as out, TemporaryFile() as annotations:
        out.write(orjson.dumps(head)[:-1] + b',"images":[')
        for index, item in enumerate(dataset.items):
            image = {"id": item.id, "file_name": item.file, "width": item.width}
            image |= {"height": item.height, **item.place}
            out.write((b",\n" if index else b"\n") + orjson.dumps(image))
            for shape in item.shapes:
                record = _annotation(next(ids), shape, item)
                annotations.write((b",\n" if record["id"] > 1 else b"\n") + orjson.dumps(record))
        out.write(b'],"annotations":[')
        annotations.seek(0)
        shutil.copyfileobj(annotations, out)
        out.write(b"]}\n")


def _annotation(annotation_id: int, shape: Shape, item: Item) -> Record:
    left, top, right, bottom = box_of(shape, item.width, item.height)
    outline: object
    area: float
    if shape["kind"] == "mask":
        outline, area = encode_rle(shape, item.width, item.height), sum(shape["runs"][1::2])
    else:  # a box too, since pycocotools makes no mask of an empty segmentation
        [polygon] = polygons_of(shape, item.width, item.height)
        outline, area = [[value for point in polygon for value in point]], area_of(polygon)
    attributes: Record = {key: shape.get(key) for key in _ATTRIBUTES if key in shape}
    if shape["kind"] == "polyline":
        attributes["polyline"] = shape["points"]
    return {
        "id": annotation_id,
        "image_id": item.id,
        "category_id": class_index(shape) + 1,
        "bbox": [left, top, round(right - left, 2), round(bottom - top, 2)],
        "area": round(area, 2),
        "segmentation": outline,
        "iscrowd": 0,
        "attributes": attributes,
    }
