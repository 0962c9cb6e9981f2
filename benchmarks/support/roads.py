"""The public road sets as the engine's examples, without a database."""

import csv
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from annotation.geometry.masks import mask_shape
from annotation.geometry.truth import Label
from annotation.images.decode import Pixels, decode
from benchmarks.support.data import ROAD_DATA
from learning.engine.examples import Example, LabelClass, Picture

CRACK, POTHOLE = LabelClass(1, "crack"), LabelClass(2, "pothole")  # the ids are the mask values
CLASSES = [CRACK, POTHOLE]
IGNORE = 255


def image_paths(name: str) -> list[Path]:
    return sorted((ROAD_DATA / name / "images").iterdir())


def read_mask(image: Path) -> Pixels:
    with Image.open(image.parent.parent / "masks" / f"{image.stem}.png") as mask:
        return np.asarray(mask)


def mask_label(mask: Pixels, classes: list[LabelClass]) -> Label:
    shapes = [mask_shape(mask == each.id, each.id) for each in classes]
    shapes.append(mask_shape(mask == IGNORE, None))
    return Label([shape for shape in shapes if shape], [each.id for each in classes])


def picture_of(image: Path) -> Picture:
    return Picture(partial(decode, image, grey=True))


def masked_example(image: Path, classes: list[LabelClass] = CLASSES) -> Example:
    return Example(picture_of(image), [mask_label(read_mask(image), classes)])


def masked_set(name: str, classes: list[LabelClass] = CLASSES) -> list[Example]:
    return [masked_example(image, classes) for image in image_paths(name)]


def places(name: str) -> dict[str, tuple[str, float]]:
    """Section and station, by the stem of each frame's file name."""
    with (ROAD_DATA / name / "manifest.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    return {Path(row["file"]).stem: (row["section"], float(row["station_m"])) for row in rows}


class Dealt(NamedTuple):
    train: list[Example]
    calibrate: list[Example]
    test: list[Example]


def dealt(examples: list[Example], run: int = 10) -> Dealt:
    """Three quarters to train on and an eighth for each other role, in runs, as an import deals."""
    hands = Dealt([], [], [])
    for index, example in enumerate(examples):
        {3: hands.calibrate, 7: hands.test}.get(index // run % 8, hands.train).append(example)
    return hands
