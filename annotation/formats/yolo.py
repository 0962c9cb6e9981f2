"""YOLO: one text file for each image, with a box or a polygon a line, in shares of the image."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import yaml

from annotation.formats.datasets import Dataset, Item, class_index
from annotation.formats.drawings import MODEL_OUTPUT, Drawing, Entry, number, pairs
from annotation.formats.files import File, Pile
from annotation.formats.outlines import box_of, polygons_of
from annotation.geometry.shapes import Shape
from fissura.errors import InputError

_NAME_LISTS = ("classes.txt", "_darknet.labels", "labels.txt")
_STARTS_WITH_NUMBERS = re.compile(r"\s*(\d[\d.]*[\s,;]+[-+.\d]|$)")
_SEPARATOR = re.compile(r",?\s+|;")
_MOST_OVERHANG = 0.5  # beyond it, the numbers are pixels and not shares


def read(pile: Pile) -> Iterator[Entry]:
    lists = _name_lists(pile)
    classes = {file: list(names.values()) for file, names in lists.items() if names}
    for file in pile.with_suffix(".txt"):
        with pile.reading(file):
            text = re.sub(r"#[^\r\n]*", "", file.text())
            if not _STARTS_WITH_NUMBERS.match(text):
                continue
            pile.take([file])
            nearest = file.nearest(lists)
            if nearest and not lists[nearest]:
                raise InputError(f"Its class names in {nearest.name} cannot be read.")
            drawing = _drawing(text, lists[nearest] if nearest else None)
            yield Entry.of(file.name, [file.name], classes[nearest] if nearest else [], drawing)


def _name_lists(pile: Pile) -> dict[File, dict[int, str]]:
    """Class names by number. A list that cannot be read stays in, empty."""
    lists: dict[File, dict[int, str]] = {}
    for file in pile.with_suffix(".yaml", ".yml", ".names") + pile.named(*_NAME_LISTS):
        lists[file] = {}
        with pile.reading(file):
            if names := _names(file):
                lists[file] = names
                pile.take([file])
            else:
                del lists[file]
                pile.take([file] if file.suffix == ".txt" else [])
    return lists


def _names(file: File) -> dict[int, str]:
    if file.suffix not in (".yaml", ".yml"):
        lines = (line.strip() for line in file.text().splitlines())
        return dict(enumerate(line for line in lines if line and not line.startswith("#")))
    try:
        # The base loader leaves every value as text, so a class called "no" stays one.
        document = yaml.load(file.text(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"It is not valid YAML: {' '.join(str(error).split())}.") from error
    names = document.get("names", []) if isinstance(document, dict) else []
    if isinstance(names, str):
        raise InputError("Its “names” must be a list.")
    numbered = names.items() if isinstance(names, dict) else enumerate(names)
    return {int(index): name.strip() for index, name in numbered}


def _drawing(text: str, names: dict[int, str] | None) -> Drawing:
    drawing = Drawing(relative=True)
    for line_number, line in enumerate(text.splitlines(), 1):
        if line := line.strip(" \t;,\x1a"):
            try:
                _draw(drawing, line, names)
            except InputError as error:
                raise InputError(f"Line {line_number}: {error}") from error
    return drawing


def _draw(drawing: Drawing, line: str, names: dict[int, str] | None) -> None:
    fields = [field for field in _SEPARATOR.split(line) if field]
    index, *values = map(number, fields if len(fields) > 1 else line.split(","))
    if not index.is_integer() or (names is not None and int(index) not in names):
        raise InputError(f"Class {index:g} is not in the list of class names.")
    name = names[int(index)] if names else f"class {index:.0f}"
    if any(abs(value - 0.5) > 0.5 + _MOST_OVERHANG for value in values):
        raise InputError("Coordinates must be shares of the image, from 0 to 1.")
    if len(values) == 4:
        x, y, width, height = values
        drawing.add_box(name, (x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    elif len(values) == 5:
        raise InputError(MODEL_OUTPUT)
    elif len(values) > 5:
        drawing.add(name, "polygon", pairs(values))
    else:
        raise InputError("It needs a class and four numbers, or the points of a polygon.")


def _write(lines_of: Callable[[Shape, Item], list[list[float]]], dataset: Dataset) -> None:
    train, test = ("../train/images", "../test/images") if dataset.is_split else ("images",) * 2
    settings = {"train": train, "val": test, "names": dict(enumerate(dataset.classes))}
    dataset.target.write("data.yaml", yaml.safe_dump(settings, allow_unicode=True).encode())
    for item in dataset.items:
        text = "".join(
            f"{class_index(shape)} {' '.join(f'{value:.6f}' for value in line)}\n"
            for shape in item.shapes
            for line in lines_of(shape, item)
        )
        dataset.target.write(f"labels/{item.stem}.txt", text.encode())


def _box_lines(shape: Shape, item: Item) -> list[list[float]]:
    left, top, right, bottom = box_of(shape, item.width, item.height)
    width, height = (right - left) / item.width, (bottom - top) / item.height
    return [[left / item.width + width / 2, top / item.height + height / 2, width, height]]


def _polygon_lines(shape: Shape, item: Item) -> list[list[float]]:
    return [
        [share for x, y in polygon for share in (x / item.width, y / item.height)]
        for polygon in polygons_of(shape, item.width, item.height)
    ]


write_boxes = partial(_write, _box_lines)
write_polygons = partial(_write, _polygon_lines)
