import numpy as np
import pytest

from annotation.geometry.shapes import box
from annotation.geometry.truth import Label
from annotation.queue.claiming import claim
from annotation.queue.leases import skip
from annotation.queue.models import PoolEntry
from annotation.review import cells, recording
from annotation.review.agreement import agreement
from annotation.review.deciding import confirm
from tests.support.factories import label, make_frames, make_user
from tests.support.labelling import answer, correct, crack, set_policy, statuses, work


@pytest.fixture
def first(project, annotator):
    set_policy(project, second_opinion_percent=100)
    return label(make_frames(project, 1)[0], annotator, crack(project))


def line(y, class_id=1, to=1000):
    return {"kind": "polyline", "class_id": class_id, "points": [[0, y], [to, y]], "width": 3}


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ([], [], 1),
        ([line(100)], [line(110)], 1),
        ([line(100)], [], 0),
        ([line(100)], [line(400)], 0),
        ([line(100)], [line(100, class_id=2)], 0),
        ([line(100)], [line(100), line(300, class_id=2)], 0.5),
        ([line(100)], [line(100, to=500)], 0.69),
        ([line(100)], [box([0, 0, 1000, 200], None)], 1),
        ([line(100, class_id=3)], [], 1),  # the other label does not cover this class
    ],
)
def test_agreement(ours, theirs, expected):
    labels = Label(ours, [1, 2, 3]), Label(theirs, [1, 2])
    assert agreement(*labels, 1000, 640) == pytest.approx(expected, abs=0.01)
    assert agreement(*labels[::-1], 1000, 640) == pytest.approx(expected, abs=0.01)


def test_cells_do_not_depend_on_the_bands_they_are_made_in(monkeypatch):
    labels = [Label([box([20, 30, 50, 200], 1)], [1])]
    whole = cells.in_cells(labels, [1], (100, 205), 12.5)
    monkeypatch.setattr(cells, "_BAND_PIXELS", 4000)
    assert np.array_equal(whole, cells.in_cells(labels, [1], (100, 205), 12.5))
    assert (whole.present.shape, whole.present.sum()) == ((1, 17, 8), 14 * 3)


def test_it_goes_blind_to_someone_else_even_after_a_correction(project, annotator, first):
    correct(first, annotator)
    assert claim(project, annotator) is None
    assignment = claim(project, make_user(project))
    assert (assignment.purpose, assignment.is_blind) == ("second_opinion", True)


def test_one_that_agrees_changes_nothing(project, first):
    second = answer(claim(project, make_user(project)), crack(project, 12))
    assert statuses(first, second) == ["confirmed", "set_aside"]
    assert second.comparison.agreement == 1
    assert not PoolEntry.objects.exists()


def test_one_that_differs_is_for_an_expert_to_judge(project, expert, first):
    second = answer(claim(project, make_user(project)))
    assert (statuses(first, second), second.concern) == (
        ["confirmed", "conflict"],
        "second_opinion",
    )
    confirm(second, expert)
    assert statuses(first, second) == ["superseded", "confirmed"]


def test_going_back_replaces_the_comparison(project, first):
    assignment = claim(project, make_user(project))
    slip = answer(assignment)
    mended = answer(assignment, crack(project), parent_key=slip.key)
    assert statuses(first, slip, mended) == ["confirmed", "superseded", "set_aside"]
    assert project.comparisons.get().agreement == 1


def test_they_come_between_other_frames_and_their_backlog_is_bounded(
    project, annotator, expert, monkeypatch
):
    monkeypatch.setattr(recording, "MOST_SECOND_OPINIONS", 2)
    set_policy(project, second_opinion_percent=100)
    make_frames(project, 20)
    work(project, annotator, 4)
    served = work(project, expert, 12)
    assert [turn for turn, a in enumerate(served, 1) if a.purpose == "second_opinion"] == [4, 8]


def test_one_that_everybody_skips_is_dropped(project, first):
    for person in [make_user(project) for _ in range(3)]:
        skip(claim(project, person), "Too dark")
    assert not PoolEntry.objects.exists()
