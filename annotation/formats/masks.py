"""Mask images: one for each frame, in which a grey value or a colour stands for a class."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

import cv2
import numpy as np

from annotation.formats.datasets import Dataset, class_index
from annotation.formats.drawings import IGNORE, INTACT, Drawing, Entry
from annotation.formats.files import File, Pile
from annotation.formats.legends import (
    LOSSY,
    Legend,
    guess_legend,
    read_values,
    value_name,
)
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import Shape, bounds
from annotation.images.decode import SUFFIXES
from annotation.statistics.spreadsheets import csv_bytes
from fissura.errors import InputError

_IGNORED_VALUE = 255
_MASK_FOLDER = re.compile(r"(.*[ _-])?(masks?|masken|gt|ground[ _-]?truths?)([ _-].*)?", re.I)
_LABEL_FOLDER = re.compile(r".*(labels?|annotations?|annot)|segmentation(class)?|seg|lab", re.I)
_MASK_ENDING = re.compile(r"[ _.-](mask|gt|label|seg)(?=\.\w+$)", re.I)


def take_masks(pile: Pile) -> list[File]:
    """Tell masks from photos by their folder or the end of their name."""
    images = pile.with_suffix(*SUFFIXES)
    # VOC numbers the objects here, and names their classes in SegmentationClass.
    pile.take(file for file in images if "SegmentationObject" in file.folders)
    masks = [file for file in images if _is_mask(file)]
    if not masks:  # a folder of nothing but masks is known by its name or its list of classes
        beside = [file.folders for file in pile.named("classes.csv")]
        named = _MASK_FOLDER.fullmatch(pile.name)
        if all(file.suffix not in LOSSY and (named or file.folders in beside) for file in images):
            masks = images
    return pile.take(masks)


def _is_mask(file: File) -> bool:
    if any(_MASK_FOLDER.fullmatch(folder) for folder in file.folders):
        return True
    in_labels = file.folders and _LABEL_FOLDER.fullmatch(file.folders[-1])
    under_labels = any(folder.lower() in ("labels", "annotations") for folder in file.folders)
    is_lossless = file.suffix not in LOSSY
    return bool(_MASK_ENDING.search(file.name) or (is_lossless and (in_labels or under_labels)))


def read(masks: list[File], legends: dict[File, Legend | None], pile: Pile) -> Iterator[Entry]:
    guessed = guess_legend(masks, pile) if masks and not legends else None
    for file in masks:
        nearest = file.nearest(legends)
        if legend := legends[nearest] if nearest else guessed:
            yield mask_entry(file, legend)
        else:
            pile.report("rejected", file.name, "It is not known which class its values stand for.")


def mask_entry(file: File, legend: Legend) -> Entry:
    names = [_MASK_ENDING.sub("", file.name), file.name]
    classes = list(dict.fromkeys(legend.names.values()))
    return Entry(file.name, names, classes, partial(_drawing, file, legend))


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
