"""coverage.jsonl: what Fissura's own exports know and no common format can say.

One line for each frame gives the classes that it was labelled for and the regions to ignore. With
it an export comes back as it left, intact frames included.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import orjson

from annotation.formats.datasets import Item
from annotation.formats.drawings import IGNORE, Drawing, Entry, Mark
from annotation.formats.files import Pile
from annotation.geometry.shapes import Shape
from annotation.images.orientation import Size
from fissura.errors import InputError

FILE_NAME = "coverage.jsonl"
Record = dict[str, Any]


def line_for(
    item: Item, path: str, classes: list[str], region: list[Shape] | None, made_by: str
) -> bytes:
    """`made_by` is "people", "assisted" (people with a model's help) or "model"."""
    record: Record = {"file": item.file, "path": path, "size": [item.width, item.height]}
    record |= {"made_by": made_by, "classes": classes, "ignore": item.ignored, "region": region}
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def apply_coverage(entries: list[Entry], pile: Pile) -> None:
    for file in pile.take(pile.named(FILE_NAME)):
        with pile.reading(file):
            lines = map(orjson.loads, file.path.read_bytes().splitlines())
            records = {_stem(record["file"]): record for record in lines}
            folder = file.name.removesuffix(FILE_NAME)
            for entry in entries:
                record = records.get(_stem(entry.images[0])) if entry.images else None
                if record and entry.source.startswith(folder):
                    entry.images.append(str(record["path"]))
                    entry.classes, entry.upright = list(map(str, record["classes"])), True
                    entry.read = partial(_completed, entry.read, record)


def _stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def _completed(read: Callable[[], Drawing], record: Record) -> Drawing:
    if record["made_by"] == "model":
        raise InputError("It is a model's prediction and not a label.")
    drawing = read()
    width, height = record["size"]
    scale = (width, height) if drawing.relative else (1, 1)
    marks = [mark for mark in drawing.marks if mark.name != IGNORE]
    marks += [Mark(IGNORE, _shape(given, scale)) for given in record["ignore"]]
    return replace(
        drawing,
        size=drawing.size or (width, height),
        marks=marks,
        region=record["region"] and [_shape(given, (1, 1)) for given in record["region"]],
        explicit=True,
        suggested=record["made_by"] == "assisted",
    )


def _shape(given: Record, scale: Size) -> Shape:
    width, height = (1, 1) if given["kind"] == "mask" else scale
    points = [(x / width, y / height) for x, y in given["points"]]
    shape = Drawing().add(IGNORE, given["kind"], points)
    if "runs" in given:
        shape["runs"] = list(map(int, given["runs"]))
    if "width" in given:
        shape["width"] = float(given["width"])
    return shape
