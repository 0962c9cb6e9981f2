from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.geometry.shapes import box
from annotation.queue.claiming import claim
from annotation.queue.leases import skip
from annotation.queue.models import PoolEntry
from annotation.review.deciding import confirm, send_back, set_aside
from annotation.review.inbox import waiting_count
from fissura.errors import ConflictError, InputError
from tests.support.factories import label, make_frames, make_user
from tests.support.labelling import answer, correct, crack, set_policy, state, statuses


@pytest.fixture
def frame(project):
    return make_frames(project, 1)[0]


@pytest.fixture
def rivals(project, annotator, frame):
    return label(frame, annotator), label(frame, make_user(project), crack(project))


def test_confirming_makes_a_waiting_label_count(annotator, expert, admin, frame):
    asked = label(frame, annotator, question="Intact?")
    confirm(asked, expert, "Yes.")
    assert (statuses(asked), state(frame)) == (["confirmed"], "confirmed")
    with pytest.raises(ConflictError, match="expert has already confirmed"):
        confirm(asked, admin)


def test_a_conflict_can_go_either_way(project, expert, rivals):
    confirm(rivals[1], expert)
    assert statuses(*rivals) == ["superseded", "confirmed"]
    third = label(rivals[0].frame, make_user(project), crack(project, 100))
    set_aside(third, expert)
    assert statuses(*rivals, third) == ["superseded", "confirmed", "set_aside"]


def test_a_correction_settles_a_conflict_and_is_recorded(project, expert, rivals):
    corrected = correct(rivals[1], expert, crack(project, 100))
    assert statuses(*rivals, corrected) == ["superseded", "superseded", "confirmed"]
    assert (rivals[1].reviews.get().verdict, waiting_count(project)) == ("corrected", 0)


def test_the_slower_of_two_experts_loses_nothing(project, expert, admin, rivals):
    first = correct(rivals[1], expert, crack(project, 100))
    with pytest.raises(ConflictError, match="superseded in the meantime"):
        confirm(rivals[1], admin)
    second = correct(rivals[1], admin, crack(project, 200))
    assert statuses(first, second) == ["confirmed", "conflict"]


def test_a_waiting_patch_lapses_once_the_whole_frame_is_confirmed(
    project, annotator, expert, frame
):
    set_policy(project, confirm="after_review")
    patch = label(frame, annotator, region=[box([0, 0, 64, 64], None)])
    with pytest.raises(InputError, match="whole frame"):
        send_back(patch, expert, "No.")
    label(frame, expert)
    assert statuses(patch) == ["superseded"]


def test_a_frame_that_is_sent_back_returns_to_its_author_first(project, annotator, expert, frame):
    first = answer(claim(project, annotator))
    second = correct(first, annotator, crack(project))
    with pytest.raises(InputError, match="Say what should change"):
        send_back(second, expert, "")
    send_back(second, expert, "That is a shadow.")
    assert (statuses(first, second), state(frame)) == (["returned"] * 2, "unlabelled")
    assert claim(project, make_user(project)) is None

    make_frames(project, 3)
    again = claim(project, annotator)
    assert (again.frame, again.reason) == (frame, "Sent back by expert: That is a shadow.")
    mended = answer(again, parent_key=second.key)
    assert (mended.status, mended.concern, mended.blind) == ("confirmed", "spot_check", True)
    assert not PoolEntry.objects.filter(frame=frame).exists()


def test_a_label_made_after_a_skip_can_be_sent_back(project, annotator, expert, frame):
    skip(claim(project, annotator), "Unsure")
    send_back(label(frame, annotator), expert, "Look again.")
    assert claim(project, annotator, frame.survey).purpose == "rework"


@pytest.mark.parametrize("author", ["stays away", "skips"])
def test_others_get_a_sent_back_frame_in_the_end(project, annotator, expert, frame, author):
    send_back(label(frame, annotator), expert, "Look again.")
    if author == "skips":
        skip(claim(project, annotator), "I cannot tell")
    else:
        PoolEntry.objects.update(kept_until=timezone.now() - timedelta(seconds=1))
    assert claim(project, expert).frame == frame


def test_sending_a_change_back_leaves_the_standing_label(project, annotator, expert, frame):
    standing = label(frame, expert)
    change = correct(standing, annotator, crack(project))
    send_back(change, expert, "Draw it tighter.")
    mended = answer(claim(project, annotator), crack(project, 20), parent_key=change.key)
    assert statuses(standing, change, mended) == ["confirmed", "returned", "pending"]
    assert claim(project, annotator) is None
