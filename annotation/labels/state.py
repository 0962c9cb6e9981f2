"""Everything that follows from a frame's revisions is brought up to date here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotation.labels.models import WAITING, Revision, Status
from annotation.labels.standing import settle
from annotation.queue.models import PoolEntry, Purpose
from annotation.queue.pool import add_to_pool
from annotation.roads.models import Frame, FrameState
from annotation.statistics.changes import note_changed


def lock_frames(frame_ids: Iterable[int]) -> list[Frame]:
    """Serialises changes to these frames' labels until the transaction ends."""
    return list(
        Frame.objects.select_for_update(no_key=True).filter(pk__in=frame_ids).order_by("pk")
    )


def histories(frames: Sequence[Frame]) -> dict[int, list[Revision]]:
    """Each frame's revisions, oldest first and without their shapes."""
    by_frame: dict[int, list[Revision]] = {frame.pk: [] for frame in frames}
    for revision in Revision.objects.filter(frame__in=by_frame).defer("shapes").order_by("pk"):
        by_frame[revision.frame_id].append(revision)
    return by_frame


def refresh_frames(frames: Sequence[Frame], known: dict[int, list[Revision]] | None = None) -> None:
    """Call this after any change to locked frames' revisions, in the same transaction.

    A caller that holds the frames' up-to-date `histories` can pass them, which saves a query.
    """
    by_frame = known or histories(frames)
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
