import uuid

from django.db import models
from django.utils import timezone

from annotation.predictions.models import Scorer
from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from fissura.accounts.models import Project, User


class Status(models.TextChoices):
    CONFIRMED = "confirmed"  # the only status that trains a model or counts as observed
    PENDING = "pending", "In review"
    CONFLICT = "conflict", "In conflict"  # made without knowing of another answer; both are kept
    SUPERSEDED = "superseded"
    RETURNED = "returned", "Sent back"
    WITHDRAWN = "withdrawn"


class Revision(models.Model):
    """One answer about a frame. What it says never changes; only its status does.

    No shapes means intact, for the classes and the region that it covers.
    """

    key = models.UUIDField(default=uuid.uuid4, unique=True)  # makes a repeated submit harmless
    project = models.ForeignKey(Project, models.CASCADE, related_name="revisions", db_index=False)
    frame = models.ForeignKey(Frame, models.PROTECT, related_name="revisions")
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    shapes = models.JSONField(default=list)
    class_ids = models.JSONField()
    # The shapes that it covers. A label with a region is partial and does not finish its frame.
    region = models.JSONField(null=True)

    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="revisions")
    batch = models.ForeignKey("ImportBatch", models.PROTECT, null=True, related_name="revisions")
    assignment = models.ForeignKey(Assignment, models.PROTECT, null=True, related_name="revisions")
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", db_index=False)
    blind = models.BooleanField()  # made without any model's help, and so fit to judge one
    suggestions_shown = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status)
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["project", "status", "confirmed_at"], name="revisions_by_status")
        ]

    @property
    def is_partial(self) -> bool:
        return self.region is not None
