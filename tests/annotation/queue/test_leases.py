from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.queue.claiming import claim, release_lapsed
from annotation.queue.leases import held_by, release, renew, skip
from annotation.queue.models import Assignment, PoolEntry
from annotation.queue.skipped import leave_out
from tests.support.factories import make_frames, make_user
from tests.support.labelling import answer, crack, state, statuses


@pytest.fixture
def held(project, annotator):
    make_frames(project, 1)
    return claim(project, annotator)


def let_leases_run_out():
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def test_a_held_frame_goes_to_nobody_else_until_it_is_released(project, annotator, expert, held):
    release(project, expert, [held.pk])
    assert claim(project, expert) is None
    assert list(held_by(project, annotator)) == [held]
    release(project, annotator, [held.pk])
    assert claim(project, expert).frame == held.frame


def test_renewing_keeps_a_frame(project, annotator, expert, held):
    let_leases_run_out()
    assert renew(project, expert, [held.pk]) == []
    assert renew(project, annotator, [held.pk]) == [held.pk]
    assert claim(project, expert) is None


def test_a_lapsed_lease_is_taken_up_again_if_the_frame_still_waits(project, annotator, held):
    let_leases_run_out()
    release_lapsed()
    assert renew(project, annotator, [held.pk]) == [held.pk]


def test_a_lapsed_lease_is_not_taken_up_once_the_frame_is_audited(project, annotator, held):
    release(project, annotator, [held.pk])
    PoolEntry.objects.update(reserved="audit")
    assert renew(project, annotator, [held.pk]) == []


def test_work_done_under_a_lost_lease_is_kept(project, annotator, expert, held):
    let_leases_run_out()
    taken_over = claim(project, expert)
    assert renew(project, annotator, [held.pk]) == []
    first, late = answer(taken_over), answer(held, crack(project))
    assert statuses(first, late) == ["confirmed", "conflict"]


def test_a_skipped_frame_goes_to_others_only(project, annotator, held):
    colleague = make_user(project)
    skip(held, "Too dark")
    assert claim(project, annotator) is None
    assert PoolEntry.objects.get().trouble == ""
    assert claim(project, colleague).frame == held.frame


@pytest.mark.parametrize(("team", "skips"), [(1, 1), (2, 2), (5, 3)])
def test_a_frame_that_all_or_three_annotators_skip_is_flagged(project, team, skips):
    make_frames(project, 1)
    for person in [make_user(project) for _ in range(team)][:skips]:
        assert PoolEntry.objects.get().trouble == ""
        skip(claim(project, person), "Too dark")
    assert PoolEntry.objects.get().trouble == "skipped"


def test_a_frame_that_is_left_out_stays_unlabelled(project, expert, held):
    skip(held, "Lens cap")
    leave_out(held.frame)
    assert (claim(project, expert), state(held.frame)) == (None, "unlabelled")


def test_a_skip_cannot_undo_an_answer(held):
    answer(held)
    skip(held, "Late message")
    held.refresh_from_db()
    assert held.outcome == "done"
