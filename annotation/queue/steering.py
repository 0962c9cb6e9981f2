"""Raising, pausing and assigning sections."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When

from annotation.queue.jobs import STEER
from annotation.queue.models import EVERYONE, NOBODY, PoolEntry, Purpose, Steering
from annotation.roads.models import Section
from fissura.accounts.access import people_with
from fissura.accounts.models import Project, Role, User
from fissura.errors import InputError
from fissura.jobs.actions import enqueue
from fissura.jobs.models import Job
from fissura.prepared import prepared
from fissura.progress import Progress

AT_ONCE = 5000  # a section with more frames in the pool is steered by a job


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
    few = list(_entries_of(section.pk)[: AT_ONCE + 1])
    if len(few) <= AT_ONCE:
        _copy_steering(section.pk, few)
    else:
        enqueue(STEER, section.project, f"Steer {section}", {"section": section.pk})
    return steering


def run_steering(job: Job, progress: Progress) -> None:
    """Annotators get their turn to write between the parts of a huge section."""
    section_id = job.params["section"]
    ids = list(_entries_of(section_id))
    for done in range(0, len(ids), AT_ONCE):
        progress(done, len(ids), "Reordering the queue")
        _copy_steering(section_id, ids[done : done + AT_ONCE])


def steering_of(section_ids: Collection[int]) -> dict[int, tuple[str, bool]]:
    """Each section's crew, and whether it is raised."""
    steered = Steering.objects.filter(section__in=section_ids)
    return dict.fromkeys(section_ids, (EVERYONE, False)) | {
        found.section_id: (found.crew, found.mode == Steering.Mode.RAISED) for found in steered
    }


def _entries_of(section_id: int) -> QuerySet[PoolEntry, int]:
    return PoolEntry.objects.filter(section=section_id).values_list("pk", flat=True)


@transaction.atomic
def _copy_steering(section_id: int, entry_ids: list[int]) -> None:
    """The steering is read under its lock, so that an older wish never overwrites a newer one."""
    list(Steering.objects.select_for_update().filter(section=section_id))
    crew, raised = steering_of([section_id])[section_id]
    PoolEntry.objects.filter(pk__in=entry_ids).exclude(crew=crew, raised=raised).update(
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
