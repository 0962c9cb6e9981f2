import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from learning.inspection.bounds import audit_size, least_recall, level_to_spend, most_damaged


@given(st.integers(1, 300), st.data())
def test_the_bound_is_the_largest_count_that_scipy_does_not_rule_out(unseen, data):
    size = data.draw(st.integers(0, unseen))
    hits = data.draw(st.integers(0, size))
    counts = np.arange(unseen + 1)
    plausible = counts[hypergeom.cdf(hits, unseen, counts, size) > 0.0437]
    assert most_damaged(unseen, size, hits, 0.0437) == plausible.max()


def chance_of_passing(found, unseen, missed, recall, size):
    return sum(
        hypergeom.pmf(hits, unseen, missed, size)
        for hits in range(min(missed, size) + 1)
        if least_recall(found + hits, most_damaged(unseen, size, hits, 0.04) - hits) >= recall
    )


@pytest.mark.parametrize(
    ("found", "unseen", "missed", "recall"),
    [(90, 300, 0, 0.9), (90, 300, 3, 0.9), (40, 150, 6, 0.8), (200, 250, 7, 0.95), (5, 60, 0, 0.9)],
)
def test_the_audit_is_the_smallest_that_passes_four_times_in_five(found, unseen, missed, recall):
    smallest = next(
        size
        for size in range(unseen + 1)
        if chance_of_passing(found, unseen, missed, recall, size) >= 0.8
    )
    assert audit_size(found, unseen, missed, recall, 0.04) == smallest


def test_no_audit_is_needed_if_the_unseen_frames_could_all_be_damaged():
    assert audit_size(90, 10, 2, 0.9, 0.04) == 0


def test_no_sample_proves_a_recall_that_is_not_reached():
    assert audit_size(50, 1000, 20, 0.9, 0.04) == 1000


def test_keeping_some_of_the_level_for_later_never_costs_more_than_a_fifth():
    levels = set()
    for missed in range(0, 100, 3):
        survey = 900, 15_000, missed, 0.8
        levels.add(level := level_to_spend(*survey, unspent=0.05))
        assert audit_size(*survey, level) <= 1.2 * audit_size(*survey, 0.05)
    assert 0.04 <= min(levels) < max(levels) < 0.05


def test_nearly_all_must_be_read_once_the_error_level_is_used_up():
    assert audit_size(found=1000, unseen=1_000_000, expected=10, recall=0.9, level=0) > 990_000
