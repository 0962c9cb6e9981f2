"""What a person does with a frame: draw on it, submit it or skip it."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction

from annotation.geometry.shapes import Shape
from annotation.labels.models import Revision
from annotation.labels.submitting import Answer, submit
from annotation.queue.leases import skip
from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from annotation.workspace.disclosure import scorer_shown
from annotation.workspace.models import Draft
from fissura.accounts.models import User


def save_draft(
    frame: Frame,
    user: User,
    shapes: list[Shape],
    assignment: Assignment | None = None,
    parent_key: UUID | None = None,
) -> None:
    """Geometry is not checked until the submit, since refusing a draft would lose it."""
    drawing = {"shapes": shapes, "assignment": assignment, "parent_key": parent_key}
    Draft.objects.update_or_create(frame=frame, user=user, defaults=drawing)


def discard_draft(frame_id: int, user: User) -> None:
    Draft.objects.filter(frame=frame_id, user=user).delete()


def submit_answer(frame: Frame, user: User, answer: Answer) -> Revision:
    answer = replace(answer, scorer_id=scorer_shown(frame, answer.assignment))
    revision = submit(frame, user, answer)
    # Apart from the submit's transaction: a repeated submit makes up for a crash in between.
    if not revision.is_partial and frame.drafts.filter(user=user).exists():
        discard_draft(frame.pk, user)
    return revision


@transaction.atomic
def skip_frame(assignment: Assignment, user: User, reason: str) -> None:
    skip(assignment, reason)
    discard_draft(assignment.frame_id, user)
