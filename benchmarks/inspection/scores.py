"""A model's frame scores, as the inspect order uses them, beside the truth."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.geometry.masks import Mask
from annotation.images.decode import decode
from annotation.synthetic import write_demo
from benchmarks.support.roads import picture_of
from benchmarks.support.sparse import tiles
from fissura.errors import InputError
from learning.engine.examples import Picture
from learning.engine.inference import predict
from learning.engine.model import Model


class Scores(NamedTuple):
    scores: NDArray[np.float64]
    damaged: Mask


def tile_scores(model: Model) -> Scores:
    examples = [tile.example for tile in tiles("test")]
    damaged = [any(shape["class_id"] for shape in each.labels[0].shapes) for each in examples]
    return Scores(_scores(model, (each.picture for each in examples)), np.array(damaged))


def demo_scores(model: Model) -> Scores:
    with tempfile.TemporaryDirectory() as folder:
        demo = write_demo(Path(folder))
        images = sorted((demo.this_year / "images").iterdir())
        damaged = [decode(demo.answers / f"{image.stem}.png").any() for image in images]
        return Scores(_scores(model, map(picture_of, images)), np.array(damaged))


def _scores(model: Model, pictures: Iterable[Picture]) -> NDArray[np.float64]:
    scores = []
    for result in predict(model, pictures):
        if isinstance(result, InputError):
            raise result
        scores.append(result.summary.score)
    return np.array(scores)
