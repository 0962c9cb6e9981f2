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
from annotation.formats.drawings import IGNORE, Drawing, Entry
from annotation.formats.files import Pile

FILE_NAME = "coverage.jsonl"
Record = dict[str, Any]


def line_for(item: Item, classes: list[str], suggested: bool) -> bytes:
    record: Record = {"file": item.file, "size": [item.width, item.height], "classes": classes}
    record |= {"suggested": suggested, "ignore": item.ignored}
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
                    entry.classes, entry.upright = list(map(str, record["classes"])), True
                    entry.read = partial(_completed, entry.read, record)


def _stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def _completed(read: Callable[[], Drawing], record: Record) -> Drawing:
    drawing = read()
    marks = [mark for mark in drawing.marks if mark.name != IGNORE]
    drawing = replace(drawing, marks=marks, explicit=True, suggested=bool(record["suggested"]))
    width, height = record["size"]
    drawing.size = drawing.size or (width, height)
    for region in record["ignore"]:
        points = region["points"]
        if drawing.relative and region["kind"] != "mask":
            points = [(x / width, y / height) for x, y in points]
        shape = drawing.add(IGNORE, region["kind"], points)
        if "runs" in region:
            shape["runs"] = list(map(int, region["runs"]))
        if "width" in region:
            shape["width"] = float(region["width"])
    return drawing
