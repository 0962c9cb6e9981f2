import pytest

from annotation.labels.withdrawing import reinstate, withdraw
from annotation.queue.claiming import claim
from annotation.queue.models import PoolEntry
from annotation.review.deciding import send_back
from tests.support.factories import label, make_frames, make_user
from tests.support.labelling import correct, crack, set_policy, state, statuses


@pytest.fixture
def frame(project):
    return make_frames(project, 1)[0]


def test_the_frame_returns_to_the_pool_as_what_it_was(project, annotator):
    frames = [*make_frames(project, 1), *make_frames(project, 1, blind=True)]
    for frame in frames:
        correct(label(frame, annotator), annotator, crack(project))
    assert withdraw(annotator.revisions.all()) == 4
    assert withdraw(annotator.revisions.all()) == 0
    assert [state(frame) for frame in frames] == ["unlabelled"] * 2
    assert [entry.reserved for entry in PoolEntry.objects.order_by("pk")] == ["", "blind"]


def test_what_was_superseded_stands_again(project, annotator, expert, frame):
    first = label(frame, annotator)
    second = correct(first, expert, crack(project))
    withdraw(expert.revisions.all())
    assert (statuses(first, second), state(frame)) == (["confirmed", "withdrawn"], "confirmed")


def test_withdrawing_the_middle_of_three_changes_nothing(project, annotator, expert, admin, frame):
    first = label(frame, annotator)
    second = correct(first, expert, crack(project))
    third = correct(second, admin, crack(project, 100))
    withdraw(expert.revisions.all())
    assert statuses(first, second, third) == ["superseded", "withdrawn", "confirmed"]


def test_a_label_that_was_never_confirmed_goes_back_to_review(project, annotator, expert, frame):
    asked = label(frame, annotator, question="A joint?")
    correct(asked, expert, crack(project))
    withdraw(expert.revisions.all())
    assert (statuses(asked), state(frame)) == (["pending"], "in_review")


def test_reinstated_labels_yield_to_newer_work(project, annotator):
    redone, untouched = (label(frame, annotator) for frame in make_frames(project, 2))
    withdraw(annotator.revisions.all())
    newer = label(redone.frame, make_user(project), crack(project))
    assert reinstate(annotator.revisions.all()) == 2
    assert statuses(redone, newer, untouched) == ["superseded", "confirmed", "confirmed"]
    assert not PoolEntry.objects.exists()


def test_reservations_end_with_the_label_they_were_for(project, annotator, expert):
    set_policy(project, second_opinion_percent=100)
    _, returned = (label(frame, annotator) for frame in make_frames(project, 2))
    send_back(returned, expert, "Look again.")
    withdraw(annotator.revisions.all())
    assert [claim(project, expert).purpose for _ in range(2)] == ["teach", "teach"]
