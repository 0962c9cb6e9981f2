import logging
from contextlib import suppress
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from fissura.errors import InputError
from fissura.jobs.heartbeat import CancelledError, Heartbeat, own_row
from fissura.jobs.kinds import job_kinds
from fissura.jobs.models import Job, JobState
from fissura.progress import Progress, silent

logger = logging.getLogger(__name__)


def run_job(job_id: int) -> None:
    """What a worker does with a message. A repeated message finds nothing to claim."""
    now = timezone.now()
    claimed = Job.objects.filter(pk=job_id, state=JobState.QUEUED).update(
        state=JobState.RUNNING, attempt=F("attempt") + 1, started_at=now, heartbeat_at=now
    )
    if claimed:
        with suppress(InputError):  # already on the job's row, for its owner to read
            execute(Job.objects.select_related("project").get(pk=job_id), silent)


def execute(job: Job, watcher: Progress) -> Any:
    """Run a claimed job's handler, and record how it ended."""
    try:
        with Heartbeat(job, watcher) as heartbeat:
            result = import_string(job_kinds()[job.kind].handler)(job, heartbeat.report)
    except (CancelledError, KeyboardInterrupt):
        _finish(job, JobState.CANCELLED)
        raise
    except InputError as error:
        _finish(job, JobState.FAILED, error=str(error))
        raise
    except Exception as error:
        _finish(job, JobState.FAILED, error=f"Unexpected {type(error).__name__}: {error}")
        raise
    _finish(job, JobState.DONE, result=result, done=heartbeat.total, total=heartbeat.total)
    return result


def _finish(job: Job, state: JobState, **fields: Any) -> None:
    own_row(job).update(state=state, step="", finished_at=timezone.now(), **fields)
