from django.db import models

from annotation.predictions.models import Scorer
from annotation.roads.models import Frame, Section, Survey
from fissura.accounts.models import Project, User


class Purpose(models.TextChoices):
    TEACH = "teach"
    INSPECT = "inspect"
    BLIND = "blind"
    AUDIT = "audit"
    REVIEW = "review"
    SECOND_OPINION = "second_opinion", "Second opinion"


# Nothing of a model may be shown for these.
BLIND_PURPOSES = (Purpose.BLIND, Purpose.AUDIT)


class PoolEntry(models.Model):
    """A frame that waits for someone. It is kept narrow, since re-scoring rewrites every row."""

    frame = models.OneToOneField(Frame, models.CASCADE, primary_key=True, related_name="pool_entry")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    survey = models.ForeignKey(Survey, models.CASCADE, related_name="+", db_index=False)
    section = models.ForeignKey(Section, models.CASCADE, related_name="+", db_index=False)
    # A frame reserved for a purpose is kept out of the teach and inspect orders.
    reserved = models.CharField(max_length=15, choices=Purpose, blank=True)
    # Labels on other frames never train a model, so the teach order serves those last.
    trains = models.BooleanField()
    # From 0 to 1 once scored. Until then both are negative, and spread over the sections.
    teach = models.FloatField()
    inspect = models.FloatField()
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [
            models.Index(fields=["project", "reserved", "-trains", "-teach"], name="teach_order"),
            models.Index(fields=["survey", "reserved", "-inspect"], name="inspect_order"),
            models.Index(fields=["section"], name="pool_by_section"),
        ]


class Outcome(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    SKIPPED = "skipped"
    RELEASED = "released"  # handed back, or its lease ran out


class Assignment(models.Model):
    frame = models.ForeignKey(Frame, models.CASCADE, related_name="assignments")
    user = models.ForeignKey(User, models.PROTECT, related_name="assignments")
    purpose = models.CharField(max_length=15, choices=Purpose)
    reason = models.CharField(max_length=300)  # why this frame was chosen, in words
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", db_index=False)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    skip_reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    leased_until = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["outcome", "leased_until"], name="leases")]
        constraints = [
            models.UniqueConstraint(
                fields=["frame"], condition=models.Q(outcome="open"), name="one_holder_per_frame"
            )
        ]

    @property
    def is_blind(self) -> bool:
        return self.purpose in BLIND_PURPOSES


class Steering(models.Model):
    """An admin's wishes for a section's place in the queue."""

    class Mode(models.TextChoices):
        NORMAL = "normal"
        RAISED = "raised"
        PAUSED = "paused"

    section = models.OneToOneField(Section, models.CASCADE, related_name="steering")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.NORMAL)
    # These people get the section first, and nobody else gets it.
    assignees = models.ManyToManyField(User, blank=True, related_name="+")
