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
        waiting = queued.filter(kind__in=kinds)
        overdue = waiting.filter(resend_at__lte=Now())[:BATCH]
        # With a message for each job, they are merely in line, and repeats would pile up.
        if overdue and waiting_messages(queue) < waiting.count():
            for job in overdue:
                send(job)
