"""A task is one frame with everything that the page needs to show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from django.db.models import QuerySet

from annotation.classes.models import LabelClass
from annotation.geometry.shapes import Shape
from annotation.labels.models import STANDING_ORDER, Revision, Status
from annotation.labels.reading import standing_shapes
from annotation.queue.leases import held_by
from annotation.queue.models import Assignment, Purpose
from annotation.review.notes import latest_send_back, note_for
from annotation.roads.models import Frame
from annotation.workspace.disclosure import Sight, sight_of, sight_on_claiming
from annotation.workspace.drafts import draft_of
from annotation.workspace.models import Draft
from annotation.workspace.suggesting import Suggestions, suggestions_for
from fissura.accounts.models import User
from fissura.prepared import prepared


@dataclass(frozen=True)
class Start:
    """The earlier answer that a person corrects."""

    key: UUID
    shapes: list[Shape]
    class_ids: list[int]

    @classmethod
    def of(cls, labels: Sequence[Revision]) -> Self:
        covered = {class_id for label in labels for class_id in label.class_ids}
        return cls(labels[-1].key, standing_shapes(labels), sorted(covered))


@dataclass(frozen=True)
class Brief:
    """Why a person has a frame."""

    purpose: str
    reason: str
    start: Start | None = None
    assignment: Assignment | None = None


@dataclass(frozen=True)
class Task:
    frame: Frame
    brief: Brief
    blind: bool
    class_ids: list[int]
    offered_class_ids: list[int]
    suggestions: Suggestions | None
    draft: Draft | None


def claimed_task(assignment: Assignment, user: User) -> Task:
    """For an assignment that was made this moment."""
    [frame] = frame_to_show(assignment.frame_id)
    return _task(sight_on_claiming(frame, assignment), user, _assigned(frame, assignment))


def resumed_task(assignment: Assignment, user: User) -> Task:
    [frame] = frame_to_show(assignment.frame_id)
    return _task(sight_of(frame, user), user, _assigned(frame, assignment))


def opened_task(frame: Frame, user: User) -> Task:
    """A frame that someone picked. If they hold it, its assignment's rules still apply."""
    held = held_by(frame.project, user).filter(frame=frame).exclude(purpose=Purpose.GRID).first()
    return _task(sight_of(frame, user), user, _assigned(frame, held) if held else _opened(frame))


def review_task(revision: Revision, user: User) -> Task:
    whose = f"{revision.author}'s" if revision.author else "an imported"
    reason = f"You are correcting {whose} label. {note_for(revision)}".strip()
    brief = Brief(Purpose.REVIEW, reason, Start.of([revision]))
    return _task(sight_of(revision.frame, user), user, brief)


@prepared
def frame_to_show(pk: int) -> QuerySet[Frame]:
    return Frame.objects.filter(pk=pk).select_related(
        "section__road", "survey", "prediction__scorer"
    )


@prepared
def active_class_ids(project_id: int) -> QuerySet[LabelClass, int]:
    asked = LabelClass.objects.filter(project=project_id, archived=False)
    return asked.values_list("pk", flat=True)


def _assigned(frame: Frame, assignment: Assignment) -> Brief:
    start = _sent_back(frame) if assignment.purpose == Purpose.REWORK else None
    return Brief(assignment.purpose, assignment.reason, start, assignment)


def _opened(frame: Frame) -> Brief:
    whole = frame.revisions.filter(region__isnull=True)
    confirmed = whole.filter(status=Status.CONFIRMED).order_by(*STANDING_ORDER)
    if labels := [*confirmed, *whole.filter(status=Status.PENDING).order_by("pk")]:
        reason = "This frame has a label. Its history keeps that and your correction."
        return Brief("correction", reason, Start.of(labels))
    if start := _sent_back(frame):
        return Brief(Purpose.REWORK, latest_send_back(frame.pk), start)
    return Brief("opened", "You opened this frame.")


def _sent_back(frame: Frame) -> Start | None:
    returned = frame.revisions.filter(status=Status.RETURNED, region__isnull=True).last()
    return Start.of([returned]) if returned else None


def _task(sight: Sight, user: User, brief: Brief) -> Task:
    frame = sight.frame
    class_ids = active_class_ids(frame.project_id)
    opinion = None if brief.start else sight.disclose()
    return Task(
        frame=frame,
        brief=brief,
        blind=sight.is_blind,
        # Mending a label of cracks must not declare its frame free of everything else.
        class_ids=brief.start.class_ids if brief.start else class_ids,
        offered_class_ids=class_ids,
        suggestions=suggestions_for(frame, opinion, class_ids) if opinion else None,
        draft=draft_of(frame.pk, user),
    )
