from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from fissura.accounts.models import Project, User
from fissura.errors import ConflictError
from fissura.jobs.kinds import JobKind
from fissura.jobs.models import UNFINISHED, Job, JobState
from fissura.jobs.orphans import release_orphans, this_process
from fissura.jobs.running import run_in_command
from fissura.progress import Progress


def enqueue(
    kind: JobKind,
    project: Project,
    title: str,
    params: dict[str, Any] | None = None,
    *,
    key: str = "",
    user: User | None = None,
) -> Job:
    """Queue work for the workers, who hear of it when the current transaction commits."""
    from fissura.jobs.broker import send  # Celery is slow to import, and few callers get here

    job = Job(project=project, kind=kind.name, title=title[:300], params=params or {}, key=key)
    job.created_by = user
    if twin := _save_unless_twin(job):
        return twin
    transaction.on_commit(lambda: send(job), robust=True)
    return job


def run_here(
    kind: JobKind,
    project: Project,
    title: str,
    params: dict[str, Any] | None = None,
    *,
    key: str = "",
    progress: Progress,
) -> Any:
    """Do a job in this process, as commands do, and return its result or raise its error."""
    job = Job(project=project, kind=kind.name, title=title[:300], params=params or {}, key=key)
    job.state, job.attempt, job.worker = JobState.RUNNING, 1, this_process()
    job.started_at = job.heartbeat_at = timezone.now()
    # A twin that waits, or whose process died, gives way: there may be no worker to finish it.
    release_orphans()
    if (twin := _twin(job)) and twin.state == JobState.QUEUED:
        _cancel_if_queued(twin)
    if twin := _save_unless_twin(job):
        raise ConflictError(f"“{twin.title}” is already {twin.state}, as job {twin.pk}.")
    return run_in_command(job, progress)


def _twin(job: Job) -> Job | None:
    unfinished = Job.objects.filter(project=job.project, kind=job.kind, state__in=UNFINISHED)
    return unfinished.filter(key=job.key).first() if job.key else None


def _save_unless_twin(job: Job) -> Job | None:
    if twin := _twin(job):
        return twin
    try:
        with transaction.atomic():
            job.save()
    except IntegrityError:
        if twin := _twin(job):
            return twin
        job.save()  # the twin that got in first has finished already
    return None


def cancel(job: Job) -> None:
    """A queued job ends at once, a running one when it next reports progress."""
    _cancel_if_queued(job)
    Job.objects.filter(pk=job.pk, state__in=UNFINISHED).update(cancel_requested=True)
    job.refresh_from_db()


def _cancel_if_queued(job: Job) -> None:
    queued = Job.objects.filter(pk=job.pk, state=JobState.QUEUED)
    queued.update(state=JobState.CANCELLED, step="", finished_at=timezone.now())
