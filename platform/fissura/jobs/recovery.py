"""Keeps jobs from getting stuck when a worker dies or a message is lost."""

from django.db.models.functions import Now

from fissura.jobs.broker import send, waiting_messages
from fissura.jobs.kinds import Periodic, Queue, job_kinds
from fissura.jobs.models import Job, JobState
from fissura.jobs.orphans import release_orphans

RECOVER = Periodic("recover-jobs", "fissura.jobs.recovery.recover_jobs", seconds=3)

BATCH = 200


def recover_jobs() -> None:
    release_orphans()
    queued = Job.objects.filter(state=JobState.QUEUED).order_by("pk")
    for job in queued.filter(resend_at=None)[:BATCH]:
        send(job)
    for queue in Queue:
        kinds = [kind.name for kind in job_kinds().values() if kind.queue == queue]
        overdue = queued.filter(kind__in=kinds, resend_at__lte=Now())[:BATCH]
        # While messages still wait, these jobs are merely behind them, and repeats would pile up.
        if overdue and not waiting_messages(queue):
            for job in overdue:
                send(job)
