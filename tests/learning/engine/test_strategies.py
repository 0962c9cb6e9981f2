import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.geometry.shapes import box
from learning.engine.coldstart import summarise_without_model
from learning.engine.drift import DRIFT_LIMIT, drift
from learning.engine.strategies import STRATEGIES, Candidate, priority, rerank
from learning.engine.summary import Summary
from tests.learning.engine.scenes import scene, scenes

INFORMED = [name for name in STRATEGIES if name != "random"]


def summary(doubt=0.8, look=(0, 0), classes=(0.8, 0)):
    return Summary(doubt, doubt, doubt, doubt, np.float32(classes), np.float32(look))


def order(shortlist, labelled=()):
    priorities = rerank(shortlist, labelled)
    return sorted(priorities, key=lambda key: -priorities[key])


share = st.floats(0, 1, width=32)
summaries = st.builds(summary, share, st.tuples(share, share), st.tuples(share, share))
places = st.tuples(st.sampled_from([None, 1, "B"]), st.none() | st.floats(0, 50))
frames = st.lists(st.tuples(st.none() | summaries, places), max_size=8)


@pytest.mark.parametrize("strategy", STRATEGIES)
@given(waiting=frames, done=frames)
def test_the_contract(strategy, waiting, done):
    shortlist, labelled = (
        [Candidate(first + key, own, *place) for key, (own, place) in enumerate(each)]
        for first, each in [(0, waiting), (100, done)]
    )
    scored = [each for each in shortlist if each.summary]
    assert all(0 <= priority(each.summary, each.key, strategy) < 1 for each in scored)
    first = rerank(shortlist, labelled, strategy)
    assert first == rerank(shortlist, labelled, strategy)
    assert not first or first.keys() == {each.key for each in scored}
    assert len(set(first.values())) == len(first)
    assert all(1 < value <= 2 for value in first.values())


@pytest.mark.parametrize("strategy", INFORMED)
def test_a_doubtful_frame_comes_before_plainly_intact_road(strategy):
    assert priority(summary(0.6), 1, strategy) > priority(summary(0.01), 2, strategy)


def test_random_is_even_and_blind():
    lots = [priority(summary(key / 1000), key, "random") for key in range(1000)]
    assert np.histogram(lots, bins=4, range=(0, 1))[0].min() > 200
    assert abs(np.corrcoef(lots, range(1000))[0, 1]) < 0.1


def test_nobody_gets_twenty_views_of_one_crack():
    views = [Candidate(key, summary(0.9, (key / 1000, 0)), "A", key / 10) for key in range(20)]
    others = [Candidate(100 + key, summary(0.7, (1, key)), "A", 500 + 50 * key) for key in range(3)]
    assert sum(key < 100 for key in order(views + others)[:4]) == 1


def test_a_frame_beside_a_labelled_one_waits():
    shortlist = [Candidate(1, summary(), "A", 101), Candidate(2, summary(0.75), "B", 101)]
    assert order(shortlist) == [1, 2]
    assert order(shortlist, [Candidate(3, None, "A", 100)]) == [2, 1]


def test_a_rare_class_comes_first():
    shortlist = [Candidate(1, summary()), Candidate(2, summary(0.7, classes=(0, 0.7)))]
    assert order(shortlist) == [1, 2]
    assert order(shortlist, [Candidate(key, summary()) for key in range(3, 30)]) == [2, 1]


def test_cracks_are_found_without_a_model():
    damaged, intact = (
        [summarise_without_model(each.picture).score for each in scenes(8, **options)]
        for options in ({}, {"shows": []})
    )
    assert min(damaged) > 0.5 > max(intact)


def test_the_region_of_interest_holds_without_a_model():
    for corners in [(0, 0, 20, 20), (900, 900, 950, 950)]:
        picture = scene(1).picture._replace(region=[box(corners, None)])
        assert summarise_without_model(picture).score < 0.5


def test_drift_tells_a_like_survey_from_an_unlike_one():
    trained, survey = np.random.default_rng(0).normal(size=(2, 200, 16))
    assert drift(survey, trained) == pytest.approx(1, abs=0.1)
    assert drift(survey + 3, trained) > DRIFT_LIMIT


def test_ranking_needs_no_torch():
    modules = ["card", "coldstart", "drift", "patches", "starter", "strategies"]
    imports = ", ".join(f"learning.engine.{name}" for name in modules)
    check = f"import sys; sys.path[:0] = {sys.path}; import {imports}; exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
