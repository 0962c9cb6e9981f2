from django.db import models


class FrameRole(models.TextChoices):
    TRAIN = "train"
    CALIBRATE = "calibrate"
    TEST = "test"
    GAP = "gap"


class Stretch(models.Model):
    """A run of neighbouring frames that share one role, in this survey and in later ones.

    Frames of the gap belong to no stretch.
    """

    section = models.ForeignKey("Section", models.CASCADE, related_name="stretches")
    start = models.FloatField()  # in the unit of `Frame.position`
    end = models.FloatField()  # included
    by_station = models.BooleanField(default=True, db_default=True)  # or else it counts frames
    role = models.CharField(max_length=10, choices=FrameRole)
