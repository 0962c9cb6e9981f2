"""The frames that one person's page holds: the one on screen and those fetched ahead."""

from collections.abc import Sequence
from itertools import islice

from django.db.models import F, QuerySet

from annotation.queue.claiming import claim
from annotation.queue.leases import held_by, release, renew
from annotation.queue.models import Assignment, Purpose
from annotation.roads.models import Survey
from fissura.accounts.models import Project, User

_IN_BOTH_ORDERS = (Purpose.BLIND, Purpose.REWORK)
_TEACHING = (Purpose.TEACH, Purpose.SECOND_OPINION, *_IN_BOTH_ORDERS)
_INSPECTING = (Purpose.INSPECT, Purpose.AUDIT, *_IN_BOTH_ORDERS)
_ORDERED_BY_MODEL = (Purpose.TEACH, Purpose.INSPECT, Purpose.GRID)


def take(project: Project, user: User, survey: Survey | None, count: int) -> list[Assignment]:
    return list(islice(iter(lambda: claim(project, user, survey), None), count))


def resume(project: Project, user: User, survey: Survey | None) -> list[Assignment]:
    """What the person held before a reload, frames with a drawing first.

    A frame with a drawing comes back even if its lease has run out.
    """
    own = user.assignments.filter(frame__project=project)
    begun = list(_in_order(own, survey).filter(pk__in=user.drafts.values("assignment")))
    untouched = _in_order(held_by(project, user), survey).exclude(
        frame__in=[assignment.frame_id for assignment in begun]
    )
    release(project, user, outdated(untouched))
    resumed = [*begun, *untouched]
    renew(project, user, [assignment.pk for assignment in resumed])
    return resumed


def outdated(assignments: QuerySet[Assignment]) -> Sequence[int]:
    """Those that an older model's order chose. One re-scored frame shows that all of them are."""
    by_model = assignments.filter(purpose__in=_ORDERED_BY_MODEL)
    rows = list(by_model.values_list("pk", "scorer", F("frame__pool_entry__scorer")))
    is_rescored = any(now not in (None, then) for _, then, now in rows)
    return [pk for pk, _, _ in rows] if is_rescored else []


def _in_order(assignments: QuerySet[Assignment], survey: Survey | None) -> QuerySet[Assignment]:
    if survey:
        return assignments.filter(purpose__in=_INSPECTING, frame__survey=survey).order_by("pk")
    return assignments.filter(purpose__in=_TEACHING).order_by("pk")
