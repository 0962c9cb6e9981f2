"""Clears away what abandoned uploads and killed processes leave behind."""

import shutil
from datetime import timedelta

from django.utils import timezone

from annotation.imports.models import BatchState, ImportBatch
from annotation.imports.scratch import scratch_root
from annotation.imports.starting import discard_draft

KEPT_FOR = timedelta(days=7)


def tidy() -> None:
    before = timezone.now() - KEPT_FOR
    for batch in ImportBatch.objects.filter(state=BatchState.DRAFT, created_at__lt=before):
        if not batch.is_busy:
            discard_draft(batch)
    for folder in scratch_root().glob("*"):
        if folder.stat().st_mtime < before.timestamp():
            shutil.rmtree(folder, ignore_errors=True)
