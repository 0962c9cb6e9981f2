from django.db import models

from fissura.accounts.models import Project, User


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = [JobState.QUEUED, JobState.RUNNING]


class Job(models.Model):
    """The truth about a piece of background work. Broker messages only point at it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=40)
    title = models.CharField(max_length=300)
    params = models.JSONField(default=dict)
    # Asking again for unfinished work with the same key returns the existing job.
    key = models.CharField(max_length=100, blank=True)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED)
    # Rises with each claim, so that a worker that was given up on can no longer write.
    attempt = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=300, blank=True)  # "host:pid" of the latest claim
    crashes = models.PositiveSmallIntegerField(default=0)
    setbacks = models.PositiveSmallIntegerField(default=0)  # passing faults, such as a full disk
    cancel_requested = models.BooleanField(default=False)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    step = models.CharField(max_length=200, blank=True)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    # If the job is still queued by then, recovery sends another message. Null means at once.
    resend_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["state"], name="jobs_by_state")]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind", "key"],
                condition=models.Q(state__in=UNFINISHED) & ~models.Q(key=""),
                name="one_unfinished_job_per_key",
            )
        ]

    @property
    def is_finished(self) -> bool:
        return self.state not in UNFINISHED
