from django.db import models
from django.urls import reverse

from annotation.labels.models import Revision
from annotation.predictions.models import Scorer
from fissura.jobs.models import Job
from learning.engine.registry import NETWORKS


class Origin(models.TextChoices):
    STARTER = "starter"
    TRAINED = "trained"
    IMPORTED = "imported"


class State(models.TextChoices):
    CANDIDATE = "candidate", "Waiting"
    SUPERSEDED = "superseded"  # by a newer candidate, before anyone decided; they still may
    APPROVED = "approved"
    REJECTED = "rejected"


UNDECIDED = (State.CANDIDATE, State.SUPERSEDED)


class Version(Scorer):
    """A model. Nothing of it ever changes but `state` and `is_active`."""

    origin = models.CharField(max_length=10, choices=Origin)
    state = models.CharField(max_length=10, choices=State, default=State.CANDIDATE)
    parent = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="version")
    created_at = models.DateTimeField(auto_now_add=True)

    file = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64)
    network = models.CharField(max_length=40)
    class_names = models.JSONField()  # as the file spells them, in the order of `class_ids`
    calibrated = models.BooleanField()  # whether held-out frames chose the thresholds
    labelled_frames = models.PositiveIntegerField(default=0)  # that it could learn from

    def get_absolute_url(self) -> str:
        return reverse("model", args=[self.project.slug, self.number])

    @property
    def is_undecided(self) -> bool:
        return self.state in UNDECIDED

    @property
    def network_title(self) -> str:
        return NETWORKS[self.network].title


class Lesson(models.Model):
    """A label that a version's own training round saw."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="lessons")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+", db_index=False)
    # For a sample of lessons, how the frame looks to the finished model.
    summary = models.BinaryField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["revision", "version"], name="one_lesson")]
