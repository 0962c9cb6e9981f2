"""Keeps jobs from getting stuck when a worker dies or a message is lost."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from fissura.jobs.broker import send
from fissura.jobs.kinds import Periodic
from fissura.jobs.models import Job, JobState

RECOVER = Periodic("recover-jobs", "fissura.jobs.recovery.recover_jobs", seconds=5)

DEAD_AFTER = timedelta(seconds=30)
RESEND_AFTER = timedelta(seconds=30)
MAX_ATTEMPTS = 5


def recover_jobs() -> None:
    now = timezone.now()
    dead = Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=now - DEAD_AFTER)
    dead.filter(cancel_requested=True).update(state=JobState.CANCELLED, finished_at=now)
    dead.filter(attempt__gte=MAX_ATTEMPTS).update(
        state=JobState.FAILED,
        finished_at=now,
        error=f"Its worker stopped {MAX_ATTEMPTS} times. The machine may be short of memory.",
    )
    dead.update(state=JobState.QUEUED, sent_at=None)

    unheard = Q(sent_at=None) | Q(sent_at__lt=now - RESEND_AFTER)
    for job in Job.objects.filter(unheard, state=JobState.QUEUED).order_by("pk")[:100]:
        send(job)
