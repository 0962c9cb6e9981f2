"""Seeded simulations of the promises that the survey page makes."""

import numpy as np
import pytest

from benchmarks.inspection.simulation import audit, finish_survey
from learning.inspection.bounds import ERROR_LEVEL, level_to_spend
from learning.inspection.estimate import UNSEEN, estimate
from learning.inspection.plan import plan


def ranked_survey(rng, frames, damaged, separation):
    is_damaged = np.arange(frames) < damaged
    return is_damaged[np.argsort(-rng.normal(is_damaged * separation))]


def opened_to(damaged, depth):
    return np.where(np.arange(len(damaged)) < depth, damaged, UNSEEN).astype(np.int8)


@pytest.mark.parametrize("missed", [32, 120])
def test_the_bound_holds_in_95_per_cent_of_surveys_however_often_one_looks(missed):
    rng = np.random.default_rng(missed)
    damaged = np.arange(3000) < 200 + missed
    levels = []
    for _ in range(4):
        levels.append(level_to_spend(200, 2800, 0, 0.9, ERROR_LEVEL - sum(levels)))
    wrong = 0
    for _ in range(1000):
        states = opened_to(damaged, 200)
        looks = [audit(states, damaged, 300, level, rng) for level in levels]
        wrong += any(claimed > true for claimed, true in looks)
    assert 5 <= wrong <= 50  # a bound that never erred would be needlessly loose


def test_following_the_advice_ends_with_a_true_certificate_and_most_frames_unopened():
    rng = np.random.default_rng(0)
    outcomes = [finish_survey(ranked_survey(rng, 5000, 500, 3), 0.9, rng) for _ in range(20)]
    assert min(outcome.looks[-1].true_recall for outcome in outcomes) >= 0.9
    assert np.mean([len(outcome.looks) == 1 for outcome in outcomes]) >= 0.7
    assert np.mean([outcome.never_opened for outcome in outcomes]) > 0.6


def test_the_estimate_of_what_is_left_is_typically_within_a_factor_of_two():
    rng = np.random.default_rng(0)
    surveys = [ranked_survey(rng, 20_000, 1000, 2.5) for _ in range(10)]
    ratios = [estimate(opened_to(each, 3000)).left / each[3000:].sum() for each in surveys]
    assert np.median(np.abs(np.log2(ratios))) < 1


def test_with_few_damaged_frames_reading_everything_is_cheaper():
    assert plan(opened_to(np.arange(200) < 8, 60), 0.95, unspent=0.05).advice == "read_all"
