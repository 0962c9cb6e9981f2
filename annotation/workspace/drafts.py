from uuid import UUID

from django.db.models import QuerySet

from annotation.geometry.shapes import Shape
from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from annotation.workspace.models import Draft
from fissura.accounts.models import User
from fissura.prepared import prepared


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


def draft_of(frame_id: int, user: User) -> Draft | None:
    return next(iter(_drafts(frame_id, user.pk)), None)


def discard_draft(frame_id: int, user: User) -> None:
    # Looking first spares most submits a second wait for SQLite's one writer.
    if draft := draft_of(frame_id, user):
        draft.delete()


@prepared
def _drafts(frame_id: int, user_id: int) -> QuerySet[Draft]:
    return Draft.objects.filter(frame=frame_id, user=user_id)
