import uuid
from datetime import datetime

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
    SET_ASIDE = "set_aside", "Set aside"  # another answer stands, whether or not the two agree
    RETURNED = "returned", "Sent back"
    WITHDRAWN = "withdrawn"


WAITING = (Status.PENDING, Status.CONFLICT)
STANDING_ORDER = ("confirmed_at", "pk")  # of two confirmed labels, the later one decides


class Concern(models.TextChoices):
    """Why an expert should look at a label."""

    QUESTION = "question"
    CONFLICT = "conflict", "Two answers"
    SECOND_OPINION = "second_opinion", "Second opinion"
    CHANGE = "change", "Change"
    POLICY = "policy", "New label"
    SPOT_CHECK = "spot_check", "Spot check"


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

    author = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="revisions", db_index=False
    )
    batch = models.ForeignKey("ImportBatch", models.PROTECT, null=True, related_name="revisions")
    assignment = models.ForeignKey(Assignment, models.PROTECT, null=True, related_name="revisions")
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", db_index=False)
    blind = models.BooleanField()  # made without any model's help, and so fit to judge one
    suggestions_shown = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status)
    confirmed_at = models.DateTimeField(null=True)
    # Cleared once an expert has decided.
    concern = models.CharField(max_length=14, choices=Concern, default="", db_default="")
    question = models.TextField(default="", db_default="")
    # The status to go back to if a withdrawal is undone.
    withdrawn_from = models.CharField(max_length=10, choices=Status, default="", db_default="")

    class Meta:
        # These cover their queries, which so never read a row with its large shapes.
        indexes = [
            models.Index(
                fields=["project", "status", "confirmed_at", "frame", "blind"],
                name="revisions_by_status",
            ),
            models.Index(fields=["project", "concern", "status", "id"], name="revisions_to_review"),
            models.Index(
                fields=["author", "project", "batch", "id", "status", "frame"],
                name="revisions_by_author",
            ),
        ]

    @property
    def is_partial(self) -> bool:
        return self.region is not None

    @property
    def is_waiting(self) -> bool:
        return self.status in WAITING

    @property
    def can_be_sent_back(self) -> bool:
        return self.author_id is not None and not (self.batch_id or self.is_partial)

    @property
    def stands_since(self) -> datetime:
        return self.confirmed_at or self.created_at

    def is_by(self, user_id: int | None) -> bool:
        """Whoever imports labels has not made them."""
        return self.batch_id is None and self.author_id == user_id


class ModelSeen(models.Model):
    """Someone was shown a model's output for this frame, outside any assignment."""

    frame = models.OneToOneField(Frame, models.CASCADE, primary_key=True, related_name="+")
