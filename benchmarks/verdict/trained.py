"""The verdict on really trained models, with dnit-df dealt into stretches of six frames."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.support.roads import CLASSES, dealt, masked_set
from benchmarks.support.workers import side_by_side
from learning.approval.paired import Paired, paired_test
from learning.engine.evaluation import sampled
from learning.engine.examples import Example
from learning.engine.metrics import Counts, counts_at
from learning.engine.training import train

STRETCH_FRAMES = 6
HASTE = 0.3
TRAINING_SHARE = 3  # one frame in so many


class Run(NamedTuple):
    seed: int
    steps: int
    shuffled: bool = False


class Trained(NamedTuple):
    """Each model's counts, stretch by stretch."""

    equals: list[list[Counts]]
    hasty: list[Counts]  # trained for fewer steps, and so really worse
    shuffled: list[Counts]


def train_models(seeds: int, steps: int, workers: int) -> Trained:
    runs = [Run(seed, steps) for seed in range(seeds)]
    runs += [Run(seeds, round(steps * HASTE)), Run(seeds, steps, shuffled=True)]
    *equals, hasty, shuffled = side_by_side(stretch_counts, runs, workers)
    return Trained(equals, hasty, shuffled)


def resampled(one: list[Counts], other: list[Counts], stretches: int, runs: int) -> list[Paired]:
    """The test on other roads like this one: its stretches, drawn with replacement."""
    draws = np.random.default_rng(0).integers(len(one), size=(runs, stretches)).tolist()
    return [paired_test([one[i] for i in draw], [other[i] for i in draw]) for draw in draws]


def stretch_counts(run: Run) -> list[Counts]:
    hands = dealt(masked_set("dnit-df"), STRETCH_FRAMES)
    examples = hands.train[::TRAINING_SHARE]
    if run.shuffled:
        examples = _with_shuffled_labels(examples)
    model = train(examples, hands.calibrate[::2], CLASSES, seed=run.seed, steps=run.steps)
    starts = range(0, len(hands.test), STRETCH_FRAMES)
    stretches = (hands.test[start : start + STRETCH_FRAMES] for start in starts)
    threshold = model.card.threshold
    return [counts_at(*sampled(model, each, CLASSES)[None], threshold) for each in stretches]


def _with_shuffled_labels(examples: Sequence[Example]) -> list[Example]:
    order = np.random.default_rng(0).permutation(len(examples)).tolist()
    return [
        Example(own.picture, examples[i].labels) for own, i in zip(examples, order, strict=True)
    ]
