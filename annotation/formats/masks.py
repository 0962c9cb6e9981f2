"""Mask images: one for each frame, in which a grey value or a colour stands for a class."""

import os
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice

import cv2
import numpy as np

from annotation.formats.datasets import Dataset, Item, class_index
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
from fissura.prefetch import prefetched

_IGNORED_VALUE = 255
_THREADS = min(os.cpu_count() or 1, 4)
_BATCH = 50
# A mask is long runs of one value, which PNG's filters only make slower and larger.
_AS_RUNS = (
    *(cv2.IMWRITE_PNG_COMPRESSION, 1, cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_RLE),
    *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE),
)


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
    items = iter(dataset.items)
    batches = iter(lambda: list(islice(items, _BATCH)), [])
    # Encoding takes most of the time, so threads do it while further frames are read.
    for files in prefetched(_encoded, batches, _THREADS):
        for stem, png in files:
            dataset.target.write(f"masks/{stem}.png", png)


def _encoded(items: list[Item]) -> list[tuple[str, bytes]]:
    return [(item.stem, _png(item)) for item in items]


def _box_area(shape: Shape) -> float:
    left, top, right, bottom = bounds(shape)
    return (right - left) * (bottom - top)


def _png(item: Item) -> bytes:
    if not item.shapes and not item.ignored:
        return _blank(item.width, item.height)
    # The largest go first, so that a crack inside a patch stays visible.
    shapes = sorted(item.shapes, key=_box_area, reverse=True)
    layers = [(shape, class_index(shape) + 1) for shape in shapes]
    layers += [(shape, _IGNORED_VALUE) for shape in item.ignored]
    values = np.zeros((item.height, item.width), dtype=np.uint8)
    for shape, value in layers:
        if part := Window(0, 0, item.width, item.height).around(*bounds(shape)):
            np.copyto(values[part.within(0, 0)], value, where=rasterise([shape], part))
    return cv2.imencode(".png", values, _AS_RUNS)[1].tobytes()


@lru_cache(maxsize=8)
def _blank(width: int, height: int) -> bytes:
    return cv2.imencode(".png", np.zeros((height, width), dtype=np.uint8), _AS_RUNS)[1].tobytes()
