"""Mask images: one for each frame, in which a grey value or a colour stands for a class."""

from collections.abc import Iterator
from functools import lru_cache, partial

import cv2
import numpy as np

from annotation.formats.datasets import Dataset, class_index
from annotation.formats.drawings import IGNORE, INTACT, Drawing, Entry
from annotation.formats.files import File, Pile
from annotation.formats.legends import (
    Legend,
    guess_legend,
    read_values,
    value_name,
)
from annotation.formats.mask_files import MASK_ENDING
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import Shape, bounds
from annotation.statistics.spreadsheets import csv_bytes
from fissura.errors import InputError

_IGNORED_VALUE = 255


def read(masks: list[File], legends: dict[File, Legend | None], pile: Pile) -> Iterator[Entry]:
    guessed = guess_legend(masks, pile) if masks and not legends else None
    for file in masks:
        nearest = file.nearest(legends)
        if legend := legends[nearest] if nearest else guessed:
            yield mask_entry(file, legend)
        else:
            pile.report("rejected", file.name, "It is not known which class its values stand for.")


def mask_entry(file: File, legend: Legend) -> Entry:
    names = [MASK_ENDING.sub("", file.name), file.name]
    classes = list(dict.fromkeys(legend.names.values()))
    entry = Entry(file.name, names, classes, partial(_drawing, file, legend))
    entry.lacks_intact = 0 in legend.names and INTACT not in classes
    return entry


def _drawing(file: File, legend: Legend) -> Drawing:
    values, present = read_values(file, legend)
    drawing = Drawing((values.shape[1], values.shape[0]), explicit=True)
    for value in present:
        name = legend.names.get(value, INTACT if value == 0 else None)
        if name is None:
            raise InputError(f"It holds {value_name(value)}, which the list of classes lacks.")
        if name == IGNORE:
            drawing.add_pixels(name, values == value)
        elif name != INTACT:
            drawing.add_parts(name, values == value)
    return drawing


def write(dataset: Dataset) -> None:
    if len(dataset.classes) >= _IGNORED_VALUE:
        raise InputError(f"A mask holds {_IGNORED_VALUE - 1} classes. Choose another format.")
    rows = [*enumerate([INTACT, *dataset.classes]), (_IGNORED_VALUE, IGNORE)]
    dataset.target.write("masks/classes.csv", csv_bytes([("value", "class"), *rows]))
    for item in dataset.items:
        # The largest go first, so that a crack inside a patch stays visible.
        shapes = sorted(item.shapes, key=_box_area, reverse=True)
        layers = [(shape, class_index(shape) + 1) for shape in shapes]
        layers += [(shape, _IGNORED_VALUE) for shape in item.ignored]
        size = item.width, item.height
        png = _painted(layers, *size) if layers else _blank(*size)
        dataset.target.write(f"masks/{item.stem}.png", png)


def _box_area(shape: Shape) -> float:
    left, top, right, bottom = bounds(shape)
    return (right - left) * (bottom - top)


def _painted(layers: list[tuple[Shape, int]], width: int, height: int) -> bytes:
    values = np.zeros((height, width), dtype=np.uint8)
    for shape, value in layers:
        if part := Window(0, 0, width, height).around(*bounds(shape)):
            values[part.within(0, 0)][rasterise([shape], part)] = value
    return cv2.imencode(".png", values)[1].tobytes()


@lru_cache(maxsize=8)
def _blank(width: int, height: int) -> bytes:
    return _painted([], width, height)
