from itertools import product

import numpy as np
import pytest

from benchmarks.verdict import simulated
from learning.approval.paired import paired_test
from learning.approval.verdict import judge
from learning.engine.metrics import Counts

GOOD, POOR = Counts(80, 10, 20, 200), Counts(50, 30, 50, 180)


@pytest.mark.parametrize("stretches", [3, 5, 20, 40])
def test_an_equal_model_is_seldom_called_better(stretches):
    assert simulated.equal_models(stretches, runs=200).better <= 0.05


def test_a_true_gain_is_found_with_twenty_stretches():
    rates = simulated.true_gain(0.05, stretches=20, runs=100)
    assert rates.better >= 0.8
    assert rates.worse == 0


def test_a_model_from_shuffled_labels_is_called_worse():
    assert simulated.shuffled_labels(stretches=12, runs=50).worse >= 0.98


def test_the_chance_is_that_of_trying_every_swap():
    random = np.random.default_rng(0)
    pairs = [[Counts(*random.integers(1, 60, 4)) for _ in "ab"] for _ in range(7)]

    def gain(swaps):
        swapped = [pair[::step] for pair, step in zip(pairs, swaps, strict=True)]
        one, other = (Counts(*side).f1 for side in np.sum(swapped, axis=0))
        return one - other

    gains = np.array([gain(swaps) for swaps in product([1, -1], repeat=7)])
    found = paired_test(*zip(*pairs, strict=True))
    assert found.gain == pytest.approx(gains[0])
    assert found.chance == np.mean(np.abs(gains) >= abs(gains[0])) / 2


@pytest.mark.parametrize(
    ("stretches", "frames", "verdict", "reason"),
    [
        ([(GOOD, POOR)] * 5, 15, "better", "0.287 higher"),
        ([(POOR, GOOD)] * 6, 15, "worse", "0.287 lower"),
        ([(GOOD, GOOD)] * 6, 15, "same", "can differ by as much"),
        ([(GOOD, POOR)] * 4 + [(POOR, GOOD)] * 2, 15, "too_few", "stretches disagree"),
        ([(GOOD, POOR)] * 3 + [(POOR, GOOD)] * 3, 15, "too_few", "stretches disagree"),
        ([(GOOD, POOR)] * 4, 400, "too_few", "there are 400 on 4"),
        ([(GOOD, POOR)] * 6, 14, "too_few", "there are 14 on 6"),
        ([(Counts(2, 0, 0, 90), Counts(0, 9, 2, 81))] * 9, 20, "too_few", "too little distress"),
    ],
)
def test_each_verdict_gives_its_reason(stretches, frames, verdict, reason):
    judgement = judge(stretches, frames)
    assert judgement.verdict == verdict
    assert reason in judgement.reason
