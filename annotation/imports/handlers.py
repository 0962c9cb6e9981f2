from typing import Any

from annotation.imports.importing import import_batch
from annotation.imports.models import BatchState, ImportBatch
from annotation.imports.undoing import remove_unused_places, undo_batch
from annotation.imports.uploads import delete_uploads
from fissura.jobs.models import Job
from fissura.progress import Progress


def run_import(job: Job, progress: Progress) -> dict[str, Any]:
    unfinished = job.project.imports.filter(state__in=[BatchState.DRAFT, BatchState.STARTED])
    batch = unfinished.filter(pk=job.params["batch"]).first()
    if batch is not None:  # or else a command has finished what this job began before a crash
        ImportBatch.objects.filter(pk=batch.pk).update(job=job)
        summary = import_batch(batch, job.params["dry_run"], progress)
        batch.summary = summary.as_json()
        if not summary.dry_run:
            batch.state = BatchState.DONE
        batch.save(update_fields=["summary", "state"])
        if not summary.dry_run:
            delete_uploads(batch)
            if summary.frames_rejected:
                remove_unused_places(batch)
    return {"import": job.params["batch"]}


def run_undo(job: Job, progress: Progress) -> dict[str, Any]:
    batch = job.project.imports.get(pk=job.params["batch"])
    ImportBatch.objects.filter(pk=batch.pk).update(job=job)
    return undo_batch(batch, progress)
