"""Everything that follows from a frame's revisions is brought up to date here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from annotation.labels.models import WAITING, Revision, Status
from annotation.labels.standing import settle
from annotation.queue.models import PoolEntry, Purpose
from annotation.queue.pool import add_to_pool
from annotation.roads.models import Frame, FrameState
from annotation.statistics.changes import note_changed
from fissura.prepared import prepared


def lock_frames(frame_ids: Iterable[int]) -> list[Frame]:
    """Serialises changes to these frames' labels until the transaction ends."""
    return list(
        Frame.objects.select_for_update(no_key=True).filter(pk__in=frame_ids).order_by("pk")
    )


@prepared
def lock_frame(frame_id: int) -> QuerySet[Frame]:
    """`lock_frames` for one frame, which someone is waiting for."""
    return Frame.objects.select_for_update(no_key=True).filter(pk=frame_id)


@prepared
def history_of(frame_id: int) -> QuerySet[Revision]:
    """Oldest first, and without their shapes."""
    return Revision.objects.filter(frame=frame_id).defer("shapes").order_by("pk")


def refresh_frames(frames: Sequence[Frame], known: dict[int, list[Revision]] | None = None) -> None:
    """Call this after any change to locked frames' revisions, in the same transaction.

    A caller that holds the frames' up-to-date histories can pass them, which saves a query.
    """
    by_frame = known or _histories(frames)
    _save_statuses([changed for history in by_frame.values() for changed in settle(history)])

    moved = defaultdict(list)
    for frame in frames:
        state = _state(by_frame[frame.pk])
        if state != frame.state:
            moved[frame.state, state].append(frame)
            frame.state = state
    for (was, state), group in moved.items():
        Frame.objects.filter(pk__in=[frame.pk for frame in group]).update(state=state)
        _update_pool(group, was, state)
    note_changed([frame.pk for frame in frames])


def _histories(frames: Sequence[Frame]) -> dict[int, list[Revision]]:
    by_frame: dict[int, list[Revision]] = {frame.pk: [] for frame in frames}
    for revision in Revision.objects.filter(frame__in=by_frame).defer("shapes").order_by("pk"):
        by_frame[revision.frame_id].append(revision)
    return by_frame


def _save_statuses(changed: Sequence[Revision]) -> None:
    alike = defaultdict(list)
    for revision in changed:
        alike[revision.status, revision.concern].append(revision.pk)
    for (status, concern), ids in alike.items():
        Revision.objects.filter(pk__in=ids).update(status=status, concern=concern)


def _state(history: Sequence[Revision]) -> FrameState:
    statuses = {revision.status for revision in history if not revision.is_partial}
    if Status.CONFIRMED in statuses:
        return FrameState.CONFIRMED
    return FrameState.IN_REVIEW if statuses.intersection(WAITING) else FrameState.UNLABELLED


def _update_pool(frames: Sequence[Frame], was: str, state: FrameState) -> None:
    entries = PoolEntry.objects.filter(pk__in=[frame.pk for frame in frames])
    if was == FrameState.UNLABELLED:
        entries.delete()
    elif state == FrameState.UNLABELLED:
        entries.filter(reserved=Purpose.SECOND_OPINION).delete()
        add_to_pool(frames)
