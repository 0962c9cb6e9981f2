"""A task is one frame with everything that the page needs to show it."""

from dataclasses import dataclass
from uuid import UUID

from annotation.classes.models import LabelClass
from annotation.geometry.shapes import Shape
from annotation.labels.models import Revision, Status
from annotation.labels.reading import standing_shapes
from annotation.queue.models import Assignment, Purpose
from annotation.review.notes import latest_send_back, note_for
from annotation.roads.models import Frame
from annotation.workspace.disclosure import disclose, is_blind
from annotation.workspace.models import Draft
from annotation.workspace.suggesting import Suggestions, suggestions_for
from fissura.accounts.models import User

FRAMES_WITH_PLACE = Frame.objects.select_related("section__road", "survey")


@dataclass(frozen=True)
class Start:
    """The earlier answer that a person corrects."""

    key: UUID
    shapes: list[Shape]


@dataclass(frozen=True)
class Task:
    frame: Frame
    assignment: Assignment | None
    purpose: str
    reason: str
    blind: bool
    class_ids: list[int]
    start: Start | None
    suggestions: Suggestions | None
    draft: Draft | None


def assigned_task(assignment: Assignment, user: User) -> Task:
    frame = FRAMES_WITH_PLACE.get(pk=assignment.frame_id)
    start = _sent_back(frame) if assignment.purpose == Purpose.REWORK else None
    return _task(frame, user, assignment, assignment.purpose, assignment.reason, start)


def opened_task(frame: Frame, user: User) -> Task:
    """A frame that someone picked, with the label that stands on it."""
    whole = frame.revisions.filter(region__isnull=True)
    confirmed = whole.filter(status=Status.CONFIRMED).order_by("confirmed_at", "pk")
    if labels := [*confirmed, *whole.filter(status=Status.PENDING).order_by("pk")]:
        start = Start(labels[-1].key, standing_shapes(labels))
        reason = "This frame has a label. Its history keeps that and your correction."
        return _task(frame, user, None, "correction", reason, start)
    if start := _sent_back(frame):
        return _task(frame, user, None, Purpose.REWORK, latest_send_back(frame.pk), start)
    return _task(frame, user, None, "opened", "You opened this frame.", None)


def review_task(revision: Revision, user: User) -> Task:
    frame = FRAMES_WITH_PLACE.get(pk=revision.frame_id)
    whose = f"{revision.author}'s" if revision.author else "an imported"
    reason = f"You are correcting {whose} label. {note_for(revision)}".strip()
    return _task(frame, user, None, Purpose.REVIEW, reason, Start(revision.key, revision.shapes))


def asked_class_ids(project_id: int) -> list[int]:
    asked = LabelClass.objects.filter(project=project_id, archived=False)
    return list(asked.values_list("pk", flat=True))


def _sent_back(frame: Frame) -> Start | None:
    returned = frame.revisions.filter(status=Status.RETURNED, region__isnull=True).last()
    return Start(returned.key, returned.shapes) if returned else None


def _task(
    frame: Frame,
    user: User,
    assignment: Assignment | None,
    purpose: str,
    reason: str,
    start: Start | None,
) -> Task:
    class_ids = asked_class_ids(frame.project_id)
    opinion = None if start else disclose(frame, user, assignment)
    return Task(
        frame=frame,
        assignment=assignment,
        purpose=purpose,
        reason=reason,
        blind=opinion is None and is_blind(frame, user),
        class_ids=class_ids,
        start=start,
        suggestions=opinion and suggestions_for(frame, opinion, class_ids),
        draft=frame.drafts.filter(user=user).first(),
    )
