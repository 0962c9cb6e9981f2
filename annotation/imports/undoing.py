"""Takes an import back. Frames that someone has worked on since then stay."""

from collections import Counter

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import ProtectedError

from annotation.imports.models import BatchState, ImportBatch
from annotation.imports.threads import CHUNK
from annotation.imports.uploads import delete_uploads
from annotation.labels.models import Revision
from annotation.labels.state import lock_frames
from annotation.labels.withdrawing import withdraw
from annotation.roads.models import Frame
from annotation.statistics.changes import note_changed
from annotation.stretches.models import Stretch
from fissura.errors import ConflictError
from fissura.jobs.models import JobState
from fissura.progress import Progress


def check_undoable(batch: ImportBatch) -> None:
    if batch.survey and batch.survey.audits.filter(state__in=("open", "passed")).exists():
        raise ConflictError(
            "This survey has been audited, and its record rests on these frames and labels."
        )


def undo_batch(batch: ImportBatch, progress: Progress) -> dict[str, int]:
    check_undoable(batch)
    counts = Counter(labels_removed=withdraw(batch.revisions.all(), progress), frames_removed=0)
    ids = list(batch.frames.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), CHUNK):
        progress(start, len(ids), "Removing frames")
        removed = _remove_untouched(batch, ids[start : start + CHUNK])
        counts["frames_removed"] += len(removed)
        for frame in removed:
            if not frame.is_linked:
                default_storage.delete(frame.file)
    remove_unused_places(batch)
    delete_uploads(batch)
    ImportBatch.objects.filter(pk=batch.pk).update(state=BatchState.UNDONE)
    return {**counts, "frames_kept": len(ids) - counts["frames_removed"]}


@transaction.atomic
def _remove_untouched(batch: ImportBatch, ids: list[int]) -> list[Frame]:
    frames = lock_frames(ids)
    others = Revision.objects.filter(frame__in=ids).exclude(batch=batch)
    kept = set(others.exclude(batch__state=BatchState.UNDONE).values_list("frame", flat=True))
    kept.update(Frame.objects.filter(pk__in=ids, drafts__isnull=False).values_list("pk", flat=True))
    return _remove([frame for frame in frames if frame.pk not in kept])


def _remove(frames: list[Frame]) -> list[Frame]:
    ids = [frame.pk for frame in frames]
    try:
        with transaction.atomic():
            note_changed(ids)
            Revision.objects.filter(frame__in=ids).delete()
            Frame.objects.filter(pk__in=ids).delete()
    except ProtectedError:  # another record, such as an audit, rests on one of them
        return [gone for frame in frames if len(frames) > 1 for gone in _remove([frame])]
    return frames


@transaction.atomic
def remove_unused_places(batch: ImportBatch) -> None:
    """The survey, sections and roads that an import laid out and that hold no frame."""
    project = batch.project
    if project.imports.filter(job__state=JobState.RUNNING).exclude(pk=batch.pk).exists():
        return  # that import's frames may be on their way
    laid_out = Stretch.objects.filter(section__project=project).values("section")
    empty = project.sections.filter(pk__in=laid_out, frames=None, line__isnull=True)
    roads = list(empty.values_list("road", flat=True))
    empty.delete()
    project.roads.filter(pk__in=roads, sections=None).delete()
    project.surveys.filter(pk=batch.survey_id or 0, frames=None, audits=None).delete()
