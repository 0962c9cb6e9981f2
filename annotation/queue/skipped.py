"""A frame that everyone skips goes to an expert, who labels it or leaves it out."""

from django.db.models import QuerySet
from django.utils import timezone

from annotation.queue.models import (
    EVERYONE,
    NOBODY,
    Assignment,
    Outcome,
    PoolEntry,
    Purpose,
    Trouble,
)
from annotation.roads.models import Frame
from fissura.accounts.models import Membership, Role
from fissura.errors import ConflictError

ENOUGH_SKIPS = 3


def skips_of(frame_id: int) -> QuerySet[Assignment]:
    skipped = Assignment.objects.filter(frame=frame_id, outcome=Outcome.SKIPPED)
    return skipped.exclude(purpose=Purpose.GRID)


def note_skip(entry: PoolEntry) -> None:
    skippers = set(skips_of(entry.pk).values_list("user", flat=True))
    if entry.kept_for_id in skippers:
        entry.kept_until = timezone.now()
    is_stuck = len(skippers) >= ENOUGH_SKIPS or skippers >= _annotators_of(entry)
    if is_stuck and entry.reserved == Purpose.SECOND_OPINION:
        entry.delete()  # it has a label already
        return
    if is_stuck and not entry.trouble:
        entry.trouble = Trouble.SKIPPED
    entry.save(update_fields=["kept_until", "trouble"])


def leave_out(frame: Frame) -> None:
    """Take a frame that nobody can judge out of the queue. It stays unlabelled."""
    if not PoolEntry.objects.filter(pk=frame.pk).update(trouble=Trouble.LEFT_OUT):
        raise ConflictError("Someone has labelled this frame in the meantime.")


def _annotators_of(entry: PoolEntry) -> set[int]:
    if entry.crew not in (EVERYONE, NOBODY):
        return set(map(int, entry.crew.split(",")))
    annotators = Membership.objects.filter(
        project=entry.project_id, role=Role.ANNOTATOR, user__is_active=True
    )
    return set(annotators.values_list("user", flat=True))
