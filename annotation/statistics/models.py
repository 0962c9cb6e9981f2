"""All but `GradingProfile` is derived: `counting` rebuilds it from frames and labels."""

from typing import Any

from django.db import models

from annotation.roads.models import Frame, Section, Survey
from fissura.accounts.models import Project

# Sections are counted in parts of this length, so a long one costs no more to keep up to date.
PART_LENGTH = 500

# Without a constraint, an insert takes no lock on the row that it points to.
_LOOSE: dict[str, Any] = {"db_constraint": False, "db_index": False, "related_name": "+"}


class OfPart(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, **_LOOSE)
    survey = models.ForeignKey(Survey, models.CASCADE, **_LOOSE)
    section = models.ForeignKey(Section, models.CASCADE, **_LOOSE)
    part = models.BigIntegerField()  # `Frame.position` // PART_LENGTH

    class Meta:
        abstract = True


class Change(OfPart):
    """Says that a part must be counted again. Writers only append these, so none waits."""

    rescored = models.BooleanField()  # only predictions have changed

    class Meta:
        indexes = [
            models.Index(fields=["section"], name="changes_by_section"),
            models.Index(fields=["project", "rescored", "id"], name="changes_in_order"),
        ]


class Tally(OfPart):
    """One lane of one part of a section, in one survey."""

    lane = models.CharField(max_length=40)
    from_m = models.FloatField(null=True)
    to_m = models.FloatField(null=True)
    figures = models.BinaryField()
    track = models.TextField()  # GeoJSON positions, as text that maps can pass on unparsed
    cells = models.BinaryField()  # a packed `Profile` in steps of one metre
    # Its part of the survey's census.
    frame_ids = models.BinaryField(default=b"")
    frames = models.BinaryField(default=b"")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["section", "survey", "part", "lane"], name="one_tally_per_lane"
            )
        ]


class Measure(models.Model):
    """What a frame's labels amount to. It saves rasterising them at every count."""

    frame = models.OneToOneField(
        Frame, models.CASCADE, primary_key=True, db_constraint=False, related_name="measure"
    )
    stamp = models.CharField(max_length=16)  # a digest of what was measured, and by which rules
    intact = models.BooleanField()
    damaged = models.BooleanField()
    found = models.TextField()  # class ids between commas, as in ",1,4,"
    figures = models.BinaryField()
    profile = models.BinaryField()


class Basis(models.Model):
    """The settings that a survey was counted with. When they differ, it is counted again."""

    survey = models.OneToOneField(Survey, models.CASCADE, primary_key=True, related_name="basis")
    version = models.PositiveIntegerField(default=1)
    settings = models.JSONField()


class GradingProfile(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="grading_profile")
    length_m = models.PositiveIntegerField(default=100)
    # By grid feature: the values that earn grades 1.5, 3.5 and 4.5.
    limits = models.JSONField(default=dict)
