"""Takes labels back, and puts them back. What they had superseded stands again."""

from django.db import transaction
from django.db.models import F, QuerySet

from annotation.labels.models import Revision, Status
from annotation.labels.state import lock_frames, refresh_frames
from annotation.queue.models import PoolEntry, Purpose
from annotation.queue.pool import add_to_pool
from annotation.roads.models import FrameState
from fissura.progress import Progress, silent

_CHUNK = 200  # keeps each write transaction short


def withdraw(revisions: QuerySet[Revision], progress: Progress = silent) -> int:
    """Returns how many were withdrawn. Safe to repeat, and to interrupt."""
    live = revisions.exclude(status=Status.WITHDRAWN)
    return _change(live, progress, withdrawn_from=F("status"), status=Status.WITHDRAWN)


def reinstate(revisions: QuerySet[Revision], progress: Progress = silent) -> int:
    """Undo `withdraw`. A label that was confirmed in the meantime still has the last word."""
    withdrawn = revisions.filter(status=Status.WITHDRAWN).exclude(withdrawn_from="")
    return _change(withdrawn, progress, status=F("withdrawn_from"), withdrawn_from="")


def _change(revisions: QuerySet[Revision], progress: Progress, **changes: object) -> int:
    frame_ids = sorted(set(revisions.values_list("frame", flat=True)))
    changed = 0
    for start in range(0, len(frame_ids), _CHUNK):
        chunk = frame_ids[start : start + _CHUNK]
        with transaction.atomic():
            frames = lock_frames(chunk)
            changed += revisions.filter(frame__in=chunk).update(**changes)
            refresh_frames(frames)
            _drop_needless_rework(chunk)
        progress(start + len(chunk), len(frame_ids))
    return changed


def _drop_needless_rework(frame_ids: list[int]) -> None:
    """A frame whose sent-back label is withdrawn no longer waits for that label's author."""
    needless = PoolEntry.objects.filter(pk__in=frame_ids, reserved=Purpose.REWORK).exclude(
        frame__revisions__status=Status.RETURNED
    )
    frames = [entry.frame for entry in needless.select_related("frame")]
    PoolEntry.objects.filter(pk__in=[frame.pk for frame in frames]).delete()
    add_to_pool([frame for frame in frames if frame.state == FrameState.UNLABELLED])
