from django.db import models

from annotation.predictions.models import Scorer
from annotation.roads.models import Frame, Section, Survey
from fissura.accounts.models import Project, User


class Purpose(models.TextChoices):
    TEACH = "teach"
    INSPECT = "inspect"
    GRID = "grid"
    BLIND = "blind"
    AUDIT = "audit"
    REVIEW = "review"
    REWORK = "rework", "Sent back"
    SECOND_OPINION = "second_opinion", "Second opinion"


# Nothing of a model may be shown for these. Two people who accept the same suggestions would
# seem to agree, and a label that was sent back may be a blind one.
BLIND_PURPOSES = (Purpose.BLIND, Purpose.AUDIT, Purpose.SECOND_OPINION, Purpose.REWORK)

# A crew says who may be handed a section's frames: these two, or its assignees' ids, as in "3,7".
EVERYONE = ""
NOBODY = "paused"


class Trouble(models.TextChoices):
    SKIPPED = "skipped"  # by everyone, so it waits for an expert
    LEFT_OUT = "left_out"  # of the queue, by an expert; the frame stays unlabelled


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
    # A frame that was picked for its variety has a `teach` from 1 to 2.
    teach = models.FloatField()
    inspect = models.FloatField()
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", db_index=False)

    # Copies of the section's steering, so that a claim never wades through paused frames.
    crew = models.TextField(blank=True, default=EVERYONE, db_default=EVERYONE)
    raised = models.BooleanField(default=False, db_default=False)

    # A frame that was sent back is kept for its author for a while.
    kept_for = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    kept_until = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=8, choices=Trouble, blank=True, default="", db_default="")

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "reserved", "crew", "-raised", "-trains", "-teach"],
                name="teach_order",
            ),
            models.Index(fields=["survey", "reserved", "-inspect"], name="inspect_order"),
            models.Index(fields=["section"], name="pool_by_section"),
            models.Index(
                fields=["project", "trouble", "frame"],
                condition=models.Q(trouble="skipped"),
                name="skipped_by_everyone",
            ),
        ]


class Outcome(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    SKIPPED = "skipped"
    RELEASED = "released"  # handed back, or its lease ran out


class Assignment(models.Model):
    frame = models.ForeignKey(Frame, models.CASCADE, related_name="assignments")
    user = models.ForeignKey(User, models.PROTECT, related_name="assignments", db_index=False)
    purpose = models.CharField(max_length=15, choices=Purpose)
    reason = models.TextField()  # why this frame was chosen, in words
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+", db_index=False)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    skip_reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    leased_until = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["outcome", "leased_until"], name="leases"),
            models.Index(fields=["user", "-id"], name="assignments_by_user"),
            models.Index(
                fields=["user", "outcome"], condition=models.Q(outcome="open"), name="held_by_user"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["frame"], condition=models.Q(outcome="open"), name="one_holder_per_frame"
            )
        ]

    @property
    def is_blind(self) -> bool:
        return self.purpose in BLIND_PURPOSES


class Steering(models.Model):
    """An admin's wishes for a section's place in the queue. Only `steering.steer` writes it."""

    class Mode(models.TextChoices):
        NORMAL = "normal"
        RAISED = "raised"
        PAUSED = "paused"

    section = models.OneToOneField(Section, models.CASCADE, related_name="steering")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.NORMAL)
    # These people get the section first, and nobody else gets it.
    assignees = models.ManyToManyField(User, blank=True, related_name="+")
    crew = models.TextField(blank=True, default=EVERYONE)
