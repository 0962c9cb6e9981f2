"""What the benchmark looks up in the installation's own database, through `Installation.call`."""

import json
from collections import Counter
from pathlib import Path

from django.db.models import Count, Q

from annotation.labels.models import Revision, Status
from annotation.queue.models import PoolEntry
from annotation.roads.models import Frame
from fissura.jobs.models import UNFINISHED, Job, JobState
from learning.versions.models import Version

Harm = dict[str, list[str]]


def next_image(removed: list[str]) -> str:
    waiting = PoolEntry.objects.exclude(frame__file__in=removed)
    return waiting.latest("trains", "teach").frame.file


def active_model_file() -> str:
    return Version.objects.get(is_active=True).file


def work_left(removed: list[str]) -> Harm:
    active = Version.objects.get(is_active=True)
    readable = PoolEntry.objects.exclude(frame__file__in=removed)
    unscored = readable.exclude(frame__prediction__scorer=active)
    return {
        "jobs stuck": [f"{job.pk} {job.title}" for job in Job.objects.filter(state__in=UNFINISHED)],
        "waiting frames without the active model's score": [str(entry.pk) for entry in unscored],
    }


def audit(labels_file: str, frames: int, removed: list[str]) -> tuple[Harm, dict[str, int]]:
    acknowledged = {tuple(label) for label in json.loads(Path(labels_file).read_text())}
    kept = {(str(row.key), row.frame_id, len(row.shapes)) for row in Revision.objects.all()}
    confirmed = Revision.objects.filter(status=Status.CONFIRMED).values("frame")
    doubled = confirmed.annotate(count=Count("pk")).filter(count__gt=1)
    failed = Job.objects.filter(state=JobState.FAILED)
    imported = Frame.objects.count()
    harm = {
        "acknowledged labels lost": [str(label) for label in acknowledged - kept],
        "labels doubled": [*map(str, kept - acknowledged), *map(str, doubled)],
        "imports with frames lost or doubled": [f"{imported} of {frames}"] * (imported != frames),
        "jobs that failed": [f"{job.pk} {job.title}: {job.error}" for job in failed],
    }
    resumed = Job.objects.filter(Q(crashes__gt=0) | Q(setbacks__gt=0), state=JobState.DONE)
    return harm | work_left(removed), Counter(resumed.values_list("kind", flat=True))
