"""Raising, pausing and assigning sections."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When

from annotation.queue.models import EVERYONE, NOBODY, PoolEntry, Purpose, Steering
from annotation.roads.models import Section
from fissura.accounts.access import people_with
from fissura.accounts.models import Project, Role, User
from fissura.errors import InputError
from fissura.prepared import prepared


@transaction.atomic
def steer(section: Section, mode: str, assignees: Iterable[User] = ()) -> Steering:
    ids = sorted({person.pk for person in assignees})
    if people_with(Role.ANNOTATOR, section.project).filter(pk__in=ids).count() < len(ids):
        raise InputError("A section can only be assigned to people in this project.")
    crew = NOBODY if mode == Steering.Mode.PAUSED else ",".join(map(str, ids))
    steering, _ = Steering.objects.update_or_create(
        section=section, defaults={"mode": mode, "crew": crew}
    )
    steering.assignees.set(ids)
    apply_steering([section.pk])
    return steering


def steering_of(section_ids: Collection[int]) -> dict[int, tuple[str, bool]]:
    """Each section's crew, and whether it is raised."""
    steered = Steering.objects.filter(section__in=section_ids)
    return dict.fromkeys(section_ids, (EVERYONE, False)) | {
        found.section_id: (found.crew, found.mode == Steering.Mode.RAISED) for found in steered
    }


def apply_steering(section_ids: Collection[int]) -> None:
    """Copy the sections' steering to their pool entries. Call it after moving frames, too."""
    for section_id, (crew, raised) in steering_of(section_ids).items():
        PoolEntry.objects.filter(section=section_id).update(
            crew=crew,
            # Raising part of the blind sample would make the labelled part of it less random.
            raised=Case(When(reserved=Purpose.BLIND, then=False), default=Value(raised)),
        )


def crews_of(project: Project, user: User) -> list[str]:
    """The crews that this person belongs to, in the order in which they are served."""
    crews = set(_crews(project.pk, user.pk)) - {NOBODY}
    return [*sorted(crews, key=lambda crew: (crew.count(","), crew)), EVERYONE]


@prepared
def _crews(project_id: int, user_id: int) -> QuerySet[Steering, str]:
    assigned = Steering.objects.filter(assignees=user_id, section__project=project_id)
    return assigned.values_list("crew", flat=True).distinct()
