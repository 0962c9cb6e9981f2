"""Pairs of imagined models on imagined stretches, as uneven as real ones.

The figures below are log odds. They are set to match models of one recipe and different seeds on
stretches of six dnit-df frames (see `trained.py`): how much stretches differ, how much the models'
F1 differs, and how much that difference varies from stretch to stretch.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit

from learning.approval.paired import Paired, paired_test
from learning.engine.metrics import Counts, f1_of

# Each pair is for finding a damaged patch, then for flagging an intact one.
TYPICAL = np.array([1.95, -2.8])
BETWEEN_STRETCHES = np.array([1.25, 1.15])
# Models differ in how readily they flag anything, and in how well they tell the two apart.
READINESS, SKILL = np.array([1, 1]), np.array([1, -1])
BETWEEN_SEEDS = np.array([0.1 * READINESS, 0.06 * SKILL])
MODEL_ON_STRETCH = np.array([0.2 * READINESS, 0.12 * SKILL])
PATCHES, DAMAGED_SHARE = 340, (3, 9)  # a stretch's; the share follows a beta distribution

Odds = NDArray[np.float64]


class Rates(NamedTuple):
    better: float
    worse: float


def equal_models(stretches: int, runs: int) -> Rates:
    """The same recipe with another seed, which makes a small but real difference."""
    random = np.random.default_rng(stretches)
    seeds = TYPICAL + random.normal(size=(runs, 2, 2)) @ BETWEEN_SEEDS
    return _rates([_trial(pair, stretches, random) for pair in seeds])


def true_gain(gain: float, stretches: int, runs: int) -> Rates:
    """The gain is the same on every stretch, but for chance. Real ones can be less even."""
    random = np.random.default_rng(stretches)
    skill = brentq(
        lambda s: _true_f1(TYPICAL) - _true_f1(TYPICAL - s * SKILL) - gain, 0, 2, xtol=1e-3
    )
    pair = np.array([TYPICAL, TYPICAL - skill * SKILL])
    return _rates([_trial(pair, stretches, random) for _ in range(runs)])


def shuffled_labels(stretches: int, runs: int) -> Rates:
    """Such a model flags both kinds of patch alike; flagging nearly all gives it its best F1."""
    random = np.random.default_rng(stretches)
    pair = np.array([[6.0, 6.0], TYPICAL])
    return _rates([_trial(pair, stretches, random) for _ in range(runs)])


def _rates(results: list[Paired]) -> Rates:
    calls = Counter((each.is_better, each.is_worse) for each in results)
    return Rates(calls[True, False] / len(results), calls[False, True] / len(results))


def _trial(models: Odds, stretches: int, random: np.random.Generator) -> Paired:
    return paired_test(*_outcomes(models, stretches, random))


def _true_f1(model: Odds) -> float:
    [counts] = _outcomes(model[None], 4000, np.random.default_rng(0))
    return float(f1_of(*np.sum(counts, axis=0)[:3]))


def _outcomes(models: Odds, stretches: int, random: np.random.Generator) -> list[list[Counts]]:
    """For each model, each stretch's counts. A patch that is hard for one is hard for all."""
    is_damaged = random.random((stretches, PATCHES)) < random.beta(*DAMAGED_SHARE, (stretches, 1))
    lots = random.random((stretches, PATCHES))
    road = random.normal(size=(stretches, 2)) * BETWEEN_STRETCHES
    outcomes = []
    for model in models:
        chances = expit(model + road + random.normal(size=(stretches, 2)) @ MODEL_ON_STRETCH)
        flagged = lots < np.where(is_damaged, chances[:, :1], chances[:, 1:])
        kinds = [
            (flag & kind) for flag in (flagged, ~flagged) for kind in (is_damaged, ~is_damaged)
        ]
        outcomes.append([Counts(*row) for row in np.sum(kinds, axis=2).T.tolist()])
    return outcomes
