"""A task is one frame with everything that the page needs to show it."""

from dataclasses import dataclass
from uuid import UUID

from annotation.classes.models import LabelClass
from annotation.geometry.shapes import Shape
from annotation.labels.models import Revision, Status
from annotation.labels.reading import standing_shapes
from annotation.queue.models import Assignment, Purpose
from annotation.roads.models import Frame
from annotation.workspace.disclosure import disclose, is_blind
from annotation.workspace.models import Draft
from annotation.workspace.suggesting import NEUTRAL, Suggestions, suggestions_for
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


def assigned_task(assignment: Assignment, user: User, strictness: float = NEUTRAL) -> Task:
    frame = FRAMES_WITH_PLACE.get(pk=assignment.frame_id)
    is_independent = assignment.purpose == Purpose.SECOND_OPINION
    start = None if is_independent else _sent_back(frame, user)
    return _task(frame, user, assignment, assignment.purpose, assignment.reason, start, strictness)


def opened_task(frame: Frame, user: User) -> Task:
    """A frame that someone picked, with the label that stands on it."""
    standing = frame.revisions.filter(
        status__in=(Status.CONFIRMED, Status.PENDING), region__isnull=True
    )
    if labels := list(standing.order_by("pk")):
        start = Start(labels[-1].key, standing_shapes(labels))
        reason = "This frame has a label. Submitting replaces it, and the history keeps both."
        return _task(frame, user, None, "correction", reason, start)
    return _task(frame, user, None, "opened", "You opened this frame.", _sent_back(frame, user))


def review_task(revision: Revision, user: User) -> Task:
    frame = FRAMES_WITH_PLACE.get(pk=revision.frame_id)
    reason = f"You are correcting the label by {revision.author or 'an import'}."
    return _task(frame, user, None, Purpose.REVIEW, reason, Start(revision.key, revision.shapes))


def asked_class_ids(project_id: int) -> list[int]:
    asked = LabelClass.objects.filter(project=project_id, archived=False)
    return list(asked.values_list("pk", flat=True))


def _sent_back(frame: Frame, user: User) -> Start | None:
    own = frame.revisions.filter(author=user, region__isnull=True).order_by("pk").last()
    return Start(own.key, own.shapes) if own and own.status == Status.RETURNED else None


def _task(
    frame: Frame,
    user: User,
    assignment: Assignment | None,
    purpose: str,
    reason: str,
    start: Start | None,
    strictness: float = NEUTRAL,
) -> Task:
    class_ids = asked_class_ids(frame.project_id)
    opinion = None if start else disclose(frame, user)
    return Task(
        frame=frame,
        assignment=assignment,
        purpose=purpose,
        reason=reason,
        blind=opinion is None and is_blind(frame),
        class_ids=class_ids,
        start=start,
        suggestions=opinion and suggestions_for(frame, opinion, class_ids, strictness),
        draft=frame.drafts.filter(user=user).first(),
    )
