"""Everything that follows from a frame's revisions is brought up to date here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotation.labels.models import Revision, Status
from annotation.queue.models import PoolEntry
from annotation.queue.pool import add_to_pool
from annotation.roads.models import Frame, FrameState
from annotation.statistics.changes import note_changed


def lock_frames(frame_ids: Iterable[int]) -> list[Frame]:
    """Serialises changes to these frames' labels until the transaction ends."""
    return list(
        Frame.objects.select_for_update(no_key=True).filter(pk__in=frame_ids).order_by("pk")
    )


def refresh_frames(frames: Sequence[Frame]) -> None:
    """Call this after any change to locked frames' revisions, in the same transaction."""
    statuses = defaultdict(set)
    whole = Revision.objects.filter(frame__in=frames, region__isnull=True)
    for frame_id, status in whole.values_list("frame", "status"):
        statuses[frame_id].add(status)

    changed = defaultdict(list)
    for frame in frames:
        state = _state(statuses[frame.pk])
        if state != frame.state:
            frame.state = state
            changed[state].append(frame)
    for state, group in changed.items():
        ids = [frame.pk for frame in group]
        Frame.objects.filter(pk__in=ids).update(state=state)
        if state == FrameState.UNLABELLED:
            add_to_pool(group)
        else:
            PoolEntry.objects.filter(pk__in=ids).delete()
    note_changed([frame.pk for frame in frames])


def _state(statuses: set[str]) -> FrameState:
    if Status.CONFIRMED in statuses:
        return FrameState.CONFIRMED
    if statuses & {Status.PENDING, Status.CONFLICT}:
        return FrameState.IN_REVIEW
    return FrameState.UNLABELLED
