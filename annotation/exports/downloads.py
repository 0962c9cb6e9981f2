"""Exports as background jobs that leave an archive to download."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.db import transaction
from django.utils import timezone

from annotation.exports.exporting import export_frames
from annotation.exports.jobs import EXPORT
from annotation.exports.models import Export
from annotation.exports.options import ExportOptions
from annotation.exports.targets import open_target
from annotation.formats.registry import WRITERS
from annotation.imports.scratch import scratch_folder
from fissura.accounts.models import Project, User
from fissura.errors import ConflictError, InputError
from fissura.jobs.actions import enqueue
from fissura.jobs.models import UNFINISHED, Job
from fissura.progress import Progress

KEPT_FOR = timedelta(days=7)


@transaction.atomic
def start_export(project: Project, user: User, options: ExportOptions) -> Export:
    survey = project.surveys.filter(pk=options.survey or 0).first()
    sections = project.sections.filter(pk__in=options.sections).count()
    if (options.survey and not survey) or sections < len(set(options.sections)):
        raise InputError("The project has no such survey or section.")
    what = " predictions" if options.predictions else ""
    name = f"{survey or project}{what} as {WRITERS[options.format].title}"
    export = project.exports.create(name=name, options=asdict(options))
    export.job = enqueue(EXPORT, project, f"Export {name}", {"export": export.pk}, user=user)
    export.save()
    return export


def run_export(job: Job, progress: Progress) -> dict[str, Any]:
    export = job.project.exports.get(pk=job.params["export"])
    if not export.file:
        with scratch_folder() as scratch:
            path = scratch / "export.zip"
            with open_target(path) as target:
                outcome = export_frames(
                    job.project, ExportOptions(**export.options), target, progress
                )
            export.size = path.stat().st_size
            export.summary = asdict(outcome) | {
                "headline": outcome.headline,
                "remarks": outcome.remarks,
            }
            with path.open("rb") as archive:
                export.file.save(f"exports/{uuid4().hex}.zip", File(archive))
    return {"export": export.pk}


def delete_export(export: Export) -> None:
    if export.job and not export.job.is_finished:
        raise ConflictError("This export is still being written. Cancel its job first.")
    export.delete()
    export.file.delete(save=False)


def delete_old() -> None:
    old = Export.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    for export in old.exclude(job__state__in=UNFINISHED):
        delete_export(export)
