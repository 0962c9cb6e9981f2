from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from fissura.accounts.models import Project, User
from fissura.errors import ConflictError
from fissura.jobs.kinds import JobKind
from fissura.jobs.models import UNFINISHED, Job, JobState
from fissura.jobs.running import execute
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
    job.state, job.attempt = JobState.RUNNING, 1
    job.started_at = job.heartbeat_at = timezone.now()
    if twin := _save_unless_twin(job):
        raise ConflictError(f"“{twin.title}” is already {twin.state}, as job {twin.pk}.")
    return execute(job, progress)


def _save_unless_twin(job: Job) -> Job | None:
    twins = Job.objects.filter(project=job.project, kind=job.kind, state__in=UNFINISHED)
    while True:
        if job.key and (twin := twins.filter(key=job.key).first()):
            return twin
        try:
            with transaction.atomic():
                job.save()
        except IntegrityError:
            if not job.key:
                raise
        else:
            return None


def cancel(job: Job) -> None:
    """A queued job ends at once, a running one when it next reports progress."""
    row = Job.objects.filter(pk=job.pk)
    row.filter(state=JobState.QUEUED).update(state=JobState.CANCELLED, finished_at=timezone.now())
    row.filter(state=JobState.RUNNING).update(cancel_requested=True)
    job.refresh_from_db()
