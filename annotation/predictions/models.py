from django.db import models

from annotation.roads.models import Frame
from fissura.accounts.models import Project


class Scorer(models.Model):
    """A model version as annotation knows it: enough to name it and to read its maps."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="scorers")
    number = models.PositiveIntegerField()
    class_ids = models.JSONField()  # in the order of a map's channels
    thresholds = models.JSONField()  # likewise; None for a class that it cannot suggest yet
    distress_threshold = models.FloatField()  # a frame that reaches it is a candidate
    is_active = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_scorer_per_number"),
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(is_active=True), name="one_active_model"
            ),
        ]

    def __str__(self) -> str:
        return f"Model {self.number}"


class Prediction(models.Model):
    """What a model last said about a frame. It is never a label."""

    frame = models.OneToOneField(Frame, models.CASCADE, primary_key=True, related_name="prediction")
    scorer = models.ForeignKey(Scorer, models.PROTECT, related_name="predictions")
    distress = models.FloatField()
    uncertainty = models.FloatField()
    found_class_ids = models.JSONField(default=list)  # those that pass their threshold
    embedding = models.BinaryField(default=b"")
    # Stands for the survey's region of interest and scale at the time.
    framing = models.BigIntegerField(db_default=0)
    # Many frames' maps share one stored file.
    map_file = models.CharField(max_length=200)
    map_offset = models.PositiveIntegerField()
    map_length = models.PositiveIntegerField()
