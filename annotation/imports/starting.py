"""The ways to set an import going: here and now, or as a job for the workers."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from annotation.imports.jobs import IMPORT, UNDO_IMPORT
from annotation.imports.models import BatchState, ImportBatch
from annotation.imports.options import ImportOptions
from annotation.imports.undoing import check_undoable
from annotation.imports.uploads import delete_uploads
from fissura.accounts.models import Project, User
from fissura.errors import ConflictError, InputError
from fissura.jobs.actions import cancel, enqueue, run_here
from fissura.jobs.models import JobState
from fissura.jobs.orphans import release_orphans
from fissura.progress import Progress, silent


def import_here(
    project: Project, options: ImportOptions, *, dry_run: bool = False, progress: Progress = silent
) -> dict[str, Any]:
    """Import in this process and return the summary. Paths in the options are absolute."""
    interrupted = project.imports.filter(state=BatchState.STARTED, created_by=None)
    same = [batch for batch in interrupted if batch.options == asdict(options) and not dry_run]
    name = Path(options.path).name.encode(errors="replace").decode()[:200]
    batch = same[0] if same else project.imports.create(name=name, options=asdict(options))
    if batch.job:
        cancel(batch.job)  # that of a killed command, which a worker would otherwise take up
    try:
        params = {"batch": batch.pk, "dry_run": dry_run}
        run_here(IMPORT, project, _title(batch, dry_run), params, progress=progress)
        batch.refresh_from_db()
    finally:
        project.imports.filter(pk=batch.pk, state=BatchState.DRAFT).delete()
    return {"import": None if dry_run else batch.pk, **batch.summary}


def undo_here(project: Project, number: int, progress: Progress) -> dict[str, int]:
    batch = project.imports.filter(pk=number).exclude(state=BatchState.DRAFT).first()
    if batch is None:
        raise InputError(f"The project has no import {number}.")
    release_orphans()
    if batch.job and batch.job.state == JobState.RUNNING:
        raise ConflictError(f"“{batch.job.title}” is still running, as job {batch.job.pk}.")
    if batch.job:
        cancel(batch.job)
    title = f"Undo the import of {batch.name}"
    return dict(run_here(UNDO_IMPORT, project, title, {"batch": batch.pk}, progress=progress))


def create_draft(project: Project, user: User, name: str, folder: str) -> ImportBatch:
    """A batch for files still to be uploaded, or for a folder on the server."""
    path = server_path(folder) if folder else None
    options = asdict(ImportOptions(path=str(path or "")))
    name = (path.name if path else name)[:200] or "Upload"
    return project.imports.create(name=name, options=options, created_by=user)


def server_path(folder: str) -> Path:
    try:
        path = Path(folder).resolve()
        if any(map(path.is_relative_to, settings.IMPORT_ROOTS)) and path.exists():
            return path
    except (OSError, ValueError, RuntimeError):
        pass
    raise InputError("There is no such folder among those that the operator has opened for import.")


@transaction.atomic
def start_import(batch: ImportBatch, user: User, choices: dict[str, Any], dry_run: bool) -> None:
    _claim(batch, [BatchState.DRAFT] if dry_run else [BatchState.DRAFT, BatchState.STARTED])
    if batch.state == BatchState.DRAFT:  # an interrupted import goes on as it began
        batch.options = asdict(ImportOptions(**batch.options | choices))
    params = {"batch": batch.pk, "dry_run": dry_run}
    batch.job = enqueue(IMPORT, batch.project, _title(batch, dry_run), params, user=user)
    batch.save()


@transaction.atomic
def start_undo(batch: ImportBatch, user: User) -> None:
    _claim(batch, [BatchState.STARTED, BatchState.DONE])
    check_undoable(batch)
    title = f"Undo the import of {batch.name}"
    batch.job = enqueue(UNDO_IMPORT, batch.project, title, {"batch": batch.pk}, user=user)
    batch.save()


def discard_draft(batch: ImportBatch) -> None:
    with transaction.atomic():
        _claim(batch, [BatchState.DRAFT])
    delete_uploads(batch)
    batch.delete()


def _claim(batch: ImportBatch, states: list[BatchState]) -> None:
    batch.refresh_from_db(from_queryset=ImportBatch.objects.select_for_update(no_key=True))
    if batch.is_busy:
        raise ConflictError("This import has a job under way. Wait for it, or cancel it.")
    if batch.state not in states:
        raise ConflictError(f"That is not possible for an import whose state is “{batch.state}”.")


def _title(batch: ImportBatch, dry_run: bool) -> str:
    return f"{'Preview' if dry_run else 'Import'} {batch.name}"
