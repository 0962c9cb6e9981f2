"""One learning curve: one strategy and one seed, on one pool."""

from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.support import roads
from benchmarks.support.sparse import TILE, tiles
from learning.engine.evaluation import average_precision
from learning.engine.examples import Example
from learning.engine.inference import predict
from learning.engine.metrics import curve
from learning.engine.model import Model
from learning.engine.prediction import Prediction
from learning.engine.simulation import Chooser, PoolFrame, queue_order, rounds

TOP_PIXELS = TILE**2 // 16


class Trial(NamedTuple):
    pool: str  # "tiles" or "frames"
    strategy: str
    sizes: list[int]
    seed: int
    steps: int | None


def learning_curve(trial: Trial) -> list[tuple[float, int]]:
    """After each round: AP on the other road, and how many labelled frames were damaged."""
    pool, judge = (
        (tiles("pool"), _tile_ap) if trial.pool == "tiles" else (_frames("dnit-df"), _patch_ap)
    )
    choose = _chooser(trial.strategy)
    return [
        (judge(model) if model else 0.0, sum(map(_is_damaged, revealed)))
        for revealed, model in rounds(
            pool, roads.CLASSES, trial.sizes, choose, trial.seed, trial.steps
        )
    ]


def _chooser(strategy: str) -> Chooser:
    if strategy != "badge":
        return queue_order(strategy)
    from benchmarks.labels import badge  # needs the `benchmarks` extra

    return badge.choose


@cache
def _frames(name: str) -> list[PoolFrame]:
    places = roads.places(name)
    return [PoolFrame(roads.masked_example(p), *places[p.stem]) for p in roads.image_paths(name)]


def _is_damaged(example: Example) -> bool:
    return any(shape["class_id"] for label in example.labels for shape in label.shapes)


def _tile_ap(model: Model) -> float:
    tests = [tile.example for tile in tiles("test")]
    scores = [
        np.sort(result.full_size(), axis=None, kind="stable")[-TOP_PIXELS:].mean() / 255
        for result in predict(model, (test.picture for test in tests))
        if isinstance(result, Prediction)
    ]
    return curve(np.array(scores), np.array([_is_damaged(t) for t in tests])).average_precision


def _patch_ap(model: Model) -> float:
    tests = [frame.example for frame in _frames("dnit-rs386")]
    return average_precision(model, tests, roads.CLASSES)
