import json
import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, connection
from django.db.models import F
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from fissura.errors import ConflictError, InputError
from fissura.jobs.faults import passing_fault
from fissura.jobs.heartbeat import (
    CancelledError,
    Heartbeat,
    Interrupted,
    own_row,
    storable,
    worker_is_stopping,
)
from fissura.jobs.kinds import job_kinds
from fissura.jobs.models import Job, JobState
from fissura.jobs.orphans import this_process
from fissura.progress import Progress, silent

logger = logging.getLogger(__name__)

MAX_SETBACKS = 70  # about an hour of trying
LONGEST_PAUSE_SECONDS = 60

Ending = dict[str, Any]  # the fields that an attempt leaves on the job's row


def run_job(job_id: int) -> None:
    """What a worker does with a message. A repeated message finds nothing to claim."""
    if worker_is_stopping.is_set() or (job := _claim(job_id)) is None:
        return
    context = {"job": job.pk, "kind": job.kind, "attempt": job.attempt}
    logger.info("Job %s started: %s", job.pk, job.title, extra=context)
    with Heartbeat(job, silent) as heartbeat:
        try:
            ending = _work(job, heartbeat)
        except Interrupted:
            ending = {"state": JobState.QUEUED, "step": "", "resend_at": None}
        except Exception as error:
            ending = _postponed(job, error) or _ended_by(error)
            if ending["state"] == JobState.FAILED and not isinstance(error, InputError):
                logger.exception("Job %s failed.", job.pk, extra=context)
        _record_patiently(job, ending)
    logger.info("Job %s is %s.", job.pk, ending["state"], extra=context)


def run_in_command(job: Job, watcher: Progress) -> Any:
    """Run a claimed job for someone who is waiting: a fault is reported, not waited out."""
    try:
        with Heartbeat(job, watcher) as heartbeat:
            ending = _work(job, heartbeat)
    except Interrupted:
        raise ConflictError(f"A worker has taken over job {job.pk}.") from None
    except (Exception, KeyboardInterrupt) as error:
        ending = _ended_by(error)
        with suppress(OperationalError, InterfaceError):  # recovery will find that we are gone
            own_row(job).update(**ending)
        if passing_fault(error) and not isinstance(error, InputError | KeyboardInterrupt):
            raise InputError(ending["error"]) from error
        raise
    own_row(job).update(**ending)
    return ending["result"]


def _claim(job_id: int) -> Job | None:
    row = Job.objects.filter(pk=job_id, state=JobState.QUEUED)
    if (job := row.select_related("project").first()) is None:
        return None
    claimed = row.filter(attempt=job.attempt).update(
        state=JobState.RUNNING,
        attempt=job.attempt + 1,
        worker=this_process(),
        started_at=Now(),
        heartbeat_at=Now(),
    )
    job.state, job.attempt = JobState.RUNNING, job.attempt + 1
    return job if claimed else None


def _work(job: Job, heartbeat: Heartbeat) -> Ending:
    if job.cancel_requested:
        raise CancelledError("The job was cancelled.")
    result = import_string(job_kinds()[job.kind].handler)(job, heartbeat.report)
    json.dumps(result, allow_nan=False)  # a result that cannot be stored is the handler's failure
    return _finished(JobState.DONE, result=result, done=heartbeat.total, total=heartbeat.total)


def _postponed(job: Job, error: Exception) -> Ending | None:
    if (fault := passing_fault(error)) is None or job.setbacks >= MAX_SETBACKS:
        return None
    logger.warning("Job %s will be tried again. %s (%s)", job.pk, fault, error)
    pause = timedelta(seconds=min(2**job.setbacks, LONGEST_PAUSE_SECONDS))
    return {
        "state": JobState.QUEUED,
        "step": f"{fault} Trying again shortly.",
        "setbacks": F("setbacks") + 1,
        "resend_at": Now() + pause,
    }


def _ended_by(error: BaseException) -> Ending:
    if isinstance(error, CancelledError | KeyboardInterrupt):
        return _finished(JobState.CANCELLED)
    cause = passing_fault(error) or f"Unexpected {type(error).__name__}:"
    message = str(error) if isinstance(error, InputError) else f"{cause} {error}"
    return _finished(JobState.FAILED, error=storable(message))


def _finished(state: JobState, **fields: Any) -> Ending:
    return {"state": state, "step": "", "finished_at": Now(), **fields}


def _record_patiently(job: Job, ending: Ending) -> None:
    """Outlast a database that is restarting or out of space."""
    while True:
        try:
            own_row(job).update(**ending)
        except (OperationalError, InterfaceError):
            connection.close()
            if worker_is_stopping.wait(1):
                raise
        else:
            return
