"""Running jobs whose process has died."""

import logging
import os
import socket
from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Now

from fissura.jobs.heartbeat import own_row
from fissura.jobs.models import Job, JobState

logger = logging.getLogger(__name__)

MAX_CRASHES = 5

# How long a job may go without a heartbeat, by what is known of its process.
SILENCE_IF_GONE = timedelta(seconds=3)
SILENCE_IF_ELSEWHERE = timedelta(seconds=30)
SILENCE_IF_ALIVE = timedelta(seconds=90)


def this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def release_orphans() -> None:
    """Queue them again, unless they were cancelled or keep taking their worker with them."""
    silent = Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=Now() - SILENCE_IF_GONE)
    for job in silent:
        row = own_row(job).filter(heartbeat_at__lt=Now() - _allowed_silence(job))
        if row.update(crashes=F("crashes") + 1, step="", **_after_crash(job)):
            logger.warning("Job %s lost its worker %s.", job.pk, job.worker)


def _after_crash(job: Job) -> dict[str, object]:
    if job.cancel_requested:
        return {"state": JobState.CANCELLED, "finished_at": Now()}
    if job.crashes + 1 >= MAX_CRASHES:
        error = f"Its worker stopped {MAX_CRASHES} times. The machine may be short of memory."
        return {"state": JobState.FAILED, "finished_at": Now(), "error": error}
    return {"state": JobState.QUEUED, "resend_at": None}


def _allowed_silence(job: Job) -> timedelta:
    host, _, pid = job.worker.rpartition(":")
    if host != socket.gethostname():
        return SILENCE_IF_ELSEWHERE
    try:
        os.getpgid(int(pid))
    except ProcessLookupError:
        return SILENCE_IF_GONE
    return SILENCE_IF_ALIVE
