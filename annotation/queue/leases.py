from collections.abc import Sequence
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.queue.claiming import LEASE
from annotation.queue.models import Assignment, Outcome, PoolEntry, Purpose
from annotation.queue.skipped import note_skip
from fissura.accounts.models import Project, User


def held_by(project: Project, user: User) -> QuerySet[Assignment]:
    """The frames that this person holds in order to label them."""
    return _handed_to(project, user).filter(outcome=Outcome.OPEN)


def renew(project: Project, user: User, assignment_ids: Sequence[int]) -> list[int]:
    """Extend leases, and return the ids of those that the person still holds.

    A lease that ran out, as on a sleeping laptop, is taken up again if its frame still waits.
    """
    listed = _handed_to(project, user).filter(pk__in=assignment_ids)
    for lapsed in listed.filter(outcome=Outcome.RELEASED):
        _reopen(lapsed)
    held = listed.filter(outcome=Outcome.OPEN)
    held.update(leased_until=timezone.now() + LEASE)
    return list(held.values_list("pk", flat=True))


def release(project: Project, user: User, assignment_ids: Sequence[int]) -> None:
    held_by(project, user).filter(pk__in=assignment_ids).update(outcome=Outcome.RELEASED)


@transaction.atomic
def skip(assignment: Assignment, reason: str) -> None:
    """The frame goes back to the pool, for other people only."""
    # The entry is locked first, as a submit does, so that the two cannot deadlock.
    entry = PoolEntry.objects.select_for_update().filter(pk=assignment.frame_id).first()
    unanswered = Assignment.objects.filter(pk=assignment.pk).exclude(outcome=Outcome.DONE)
    is_skipped = unanswered.update(outcome=Outcome.SKIPPED, skip_reason=reason)
    if entry and is_skipped and assignment.purpose != Purpose.GRID:
        note_skip(entry)


def _handed_to(project: Project, user: User) -> QuerySet[Assignment]:
    return Assignment.objects.filter(~Q(purpose=Purpose.REVIEW), user=user, frame__project=project)


def _reopen(lapsed: Assignment) -> None:
    waits_as = lapsed.purpose if lapsed.is_blind else ""
    still_waiting = PoolEntry.objects.filter(pk=lapsed.frame_id, reserved=waits_as)
    with suppress(IntegrityError), transaction.atomic():  # fails if someone else holds it
        if still_waiting.select_for_update().first():
            Assignment.objects.filter(pk=lapsed.pk, outcome=Outcome.RELEASED).update(
                outcome=Outcome.OPEN, leased_until=timezone.now() + LEASE
            )
