from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from annotation.queue.claiming import LEASE
from annotation.queue.models import Assignment, Outcome
from fissura.accounts.models import Project, User


def held_by(project: Project, user: User) -> QuerySet[Assignment]:
    return Assignment.objects.filter(outcome=Outcome.OPEN, user=user, frame__project=project)


def renew(project: Project, user: User, assignment_ids: Sequence[int]) -> list[int]:
    """Extend leases, and return the ids of those that the person still holds."""
    held = held_by(project, user).filter(pk__in=assignment_ids)
    held.update(leased_until=timezone.now() + LEASE)
    return list(held.values_list("pk", flat=True))


def release(project: Project, user: User, assignment_ids: Sequence[int]) -> None:
    held_by(project, user).filter(pk__in=assignment_ids).update(outcome=Outcome.RELEASED)


def skip(assignment: Assignment, reason: str) -> None:
    """The frame goes back to the pool, for other people only."""
    unanswered = Assignment.objects.filter(pk=assignment.pk).exclude(outcome=Outcome.DONE)
    unanswered.update(outcome=Outcome.SKIPPED, skip_reason=reason)
