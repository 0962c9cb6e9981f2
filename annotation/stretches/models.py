from django.db import models


class FrameRole(models.TextChoices):
    TRAIN = "train"
    CALIBRATE = "calibrate"
    TEST = "test"
    GAP = "gap"


class Stretch(models.Model):
    """A run of neighbouring frames that share one role, in this survey and in later ones."""

    section = models.ForeignKey("Section", models.CASCADE, related_name="stretches")
    start = models.FloatField()  # in the unit of `Frame.position`
    end = models.FloatField()
    role = models.CharField(max_length=10, choices=FrameRole)
