"""The GAPs data set: segmentation masks, and references to labelled patches of whole frames."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from annotation.formats.drawings import IGNORE, INTACT, Drawing, Entry
from annotation.formats.files import File, Pile
from annotation.formats.legends import Legend
from annotation.formats.masks import mask_entry
from annotation.geometry.masks import mask_shape
from fissura.errors import InputError

_PATCH_CLASSES = [INTACT, "applied patch", "pothole", "inlaid patch", "open joint", "crack"]
_MASK_LEGEND = Legend(dict(enumerate([IGNORE, *_PATCH_CLASSES, "street inventory"])))
_MASK_PATH = re.compile(r"(^|/)segmentation/(train|valid|valid-test|test)/.*\.png$", re.I)
_REFERENCES = re.compile(r"patch_references_(.+)\.npz")
_WIDTH, _HEIGHT, _PATCH = 1920, 1080, 64
_MAX_BYTES = 2**31


def take_masks(pile: Pile) -> list[File]:
    if pile.named("classes.csv"):
        return []
    files = pile.with_suffix(".png")
    return pile.take(file for file in files if _MASK_PATH.search(f"{pile.name}/{file.name}"))


def read(masks: list[File], pile: Pile) -> Iterator[Entry]:
    yield from (mask_entry(file, _MASK_LEGEND) for file in masks)
    for file in pile.with_suffix(".npz"):
        if match := _REFERENCES.fullmatch(file.basename):
            pile.take([file])
            with pile.reading(file):
                yield from _patch_entries(file, match[1])


def _patch_entries(file: File, subset: str) -> Iterator[Entry]:
    rows = _references(file)
    is_first_version = rows.shape[1] == 6  # which gives a patch's corner; the second, its centre
    patches = rows[:, [1, 2, -1]] - ([0, 0, 0] if is_first_version else [_PATCH // 2] * 2 + [0])
    order = np.argsort(rows[:, 0], kind="stable")
    images, starts = np.unique(rows[order, 0], return_index=True)
    for image, part in zip(images, np.split(patches[order], starts[1:]), strict=True):
        name = f"{subset}_{image:04}.jpg" if is_first_version else f"{image:05}.jpg"
        yield Entry(file.name, [name], _PATCH_CLASSES, partial(_drawing, part))


def _references(file: File) -> NDArray[np.int32]:
    try:
        with np.load(file.path, allow_pickle=False) as archive:
            if archive.zip.getinfo("data.npy").file_size > _MAX_BYTES:
                raise InputError("It unpacks to more than 2 GiB.")
            rows: NDArray[np.int32] = archive["data"].astype(np.int32)
    except (zipfile.BadZipFile, EOFError) as error:
        raise InputError("It is damaged.") from error
    if rows.ndim != 2 or rows.shape[1] not in (4, 6):
        raise InputError("Patch references have six columns (version 1) or four (version 2).")
    if not np.isin(rows[:, -1], range(len(_PATCH_CLASSES))).all():
        raise InputError(f"It holds a class outside 0 to {len(_PATCH_CLASSES) - 1}.")
    return rows


def _drawing(patches: NDArray[np.int32]) -> Drawing:
    layers = np.zeros((len(_PATCH_CLASSES), _HEIGHT, _WIDTH), dtype=np.bool_)
    for top, left, index in patches.tolist():
        rows, columns = (slice(max(at, 0), max(at + _PATCH, 0)) for at in (top, left))
        layers[index, rows, columns] = True
    seen = mask_shape(np.asarray(layers.any(axis=0)), None)
    if seen is None:
        raise InputError("Its patches lie outside the frame.")
    drawing = Drawing((_WIDTH, _HEIGHT), region=[seen], explicit=True)
    for name, layer in zip(_PATCH_CLASSES[1:], layers[1:], strict=True):
        drawing.add_parts(name, layer & ~layers[0])  # an intact patch is intact throughout
    return drawing
