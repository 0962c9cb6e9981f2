from collections.abc import Iterator
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.queue.models import BLIND_PURPOSES, Assignment, Outcome, PoolEntry, Purpose
from annotation.roads.models import Survey
from fissura.accounts.models import Project, User

LEASE = timedelta(minutes=5)
BLIND_EVERY = 5


def claim(project: Project, user: User, inspecting: Survey | None = None) -> Assignment | None:
    """Hand this person the next frame of the teach order, or of a survey's inspect order."""
    now = timezone.now()
    Assignment.objects.filter(outcome=Outcome.OPEN, leased_until__lt=now).update(
        outcome=Outcome.RELEASED
    )
    for purpose, entries in _orders(project, user, inspecting):
        if assignment := _claim_first(entries, user, purpose):
            return assignment
    return None


def _orders(
    project: Project, user: User, inspecting: Survey | None
) -> Iterator[tuple[Purpose, QuerySet[PoolEntry]]]:
    taken = Assignment.objects.filter(
        Q(outcome=Outcome.OPEN) | Q(outcome=Outcome.SKIPPED, user=user), frame=OuterRef("frame")
    )
    free = PoolEntry.objects.filter(~Exists(taken))
    if inspecting:
        in_survey = free.filter(survey=inspecting).order_by("-inspect")
        yield Purpose.AUDIT, in_survey.filter(reserved=Purpose.AUDIT)
        yield Purpose.INSPECT, in_survey.filter(reserved="")
        return
    in_project = free.filter(project=project).order_by("-trains", "-teach")
    recent = user.assignments.order_by("-pk").values_list("purpose", flat=True)[: BLIND_EVERY - 1]
    if len(recent) == BLIND_EVERY - 1 and Purpose.BLIND not in recent:
        yield Purpose.BLIND, in_project.filter(reserved=Purpose.BLIND)
    yield Purpose.TEACH, in_project.filter(reserved="")
    yield Purpose.BLIND, in_project.filter(reserved=Purpose.BLIND)


def _claim_first(entries: QuerySet[PoolEntry], user: User, purpose: Purpose) -> Assignment | None:
    while True:
        try:
            with transaction.atomic():
                entry = entries.select_for_update(skip_locked=True).first()
                if entry is None:
                    return None
                return Assignment.objects.create(
                    frame_id=entry.frame_id,
                    user=user,
                    purpose=purpose,
                    reason=_reason(purpose, entry),
                    scorer_id=None if purpose in BLIND_PURPOSES else entry.scorer_id,
                    leased_until=timezone.now() + LEASE,
                )
        except IntegrityError:
            continue  # someone claimed it between this query's start and its lock


def _reason(purpose: Purpose, entry: PoolEntry) -> str:
    if purpose in BLIND_PURPOSES:
        return "Drawn at random to check the model, so nothing of the model is shown."
    if entry.scorer_id is None:
        return "Not scored yet: part of a sample spread over the sections."
    if purpose == Purpose.INSPECT:
        return f"The model puts the chance of distress here at {entry.inspect:.0%}."
    return "The model has the most to learn from this frame."
