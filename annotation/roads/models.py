from pathlib import Path
from typing import IO

from django.core.files.storage import default_storage
from django.db import models

from annotation.geometry.shapes import Shape
from annotation.stretches.models import FrameRole, Stretch
from fissura.accounts.models import Project


class Road(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="roads")
    key = models.CharField(max_length=200)  # as manifests spell it, so that it outlives a rename
    name = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_road_per_key")]

    def __str__(self) -> str:
        return self.name


class Section(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="sections")
    road = models.ForeignKey(Road, models.CASCADE, related_name="sections")
    key = models.CharField(max_length=200)  # as manifests spell it, so that it outlives a rename
    name = models.CharField(max_length=200)
    direction = models.CharField(max_length=40, blank=True)
    start_m = models.FloatField(null=True, blank=True)
    end_m = models.FloatField(null=True, blank=True)
    # An imported centre line as [longitude, latitude] pairs. Without one, maps use frames' GPS.
    line = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["road", "key", "direction"], name="one_section_per_key")
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.direction})" if self.direction else self.name

    @property
    def length_m(self) -> float | None:
        return None if self.start_m is None or self.end_m is None else self.end_m - self.start_m


class CameraView(models.TextChoices):
    TOP_DOWN = "top_down", "Top-down"
    FORWARD = "forward"


class Survey(models.Model):
    """In a top-down frame the road runs up the image, and the station is the bottom edge's."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="surveys")
    name = models.CharField(max_length=200)
    date = models.DateField()
    synthetic = models.BooleanField(default=False)
    view = models.CharField(max_length=10, choices=CameraView, blank=True)
    mm_per_pixel = models.FloatField(null=True, blank=True)
    # Lane edges and the region of interest (a polygon) are in shares of the frame's size.
    lane_left = models.FloatField(null=True, blank=True)
    lane_right = models.FloatField(null=True, blank=True)
    roi = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # While it is closed: the last frame id at closing. The model cleared unlabelled ones up to it.
    cleared_through = models.BigIntegerField(null=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_survey_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class FrameState(models.TextChoices):
    UNLABELLED = "unlabelled"
    IN_REVIEW = "in_review", "In review"
    CONFIRMED = "confirmed"


class Frame(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="frames", db_index=False)
    survey = models.ForeignKey(Survey, models.CASCADE, related_name="frames", db_index=False)
    path = models.CharField(max_length=1000)  # relative, with forward slashes

    # A name in file storage or, for a frame that was linked in place, an absolute path.
    file = models.CharField(max_length=2000)
    sha256 = models.CharField(max_length=64, db_index=True)
    width = models.PositiveIntegerField()  # of the upright image
    height = models.PositiveIntegerField()
    orientation = models.PositiveSmallIntegerField(default=1)  # EXIF

    section = models.ForeignKey(Section, models.PROTECT, related_name="frames", db_index=False)
    position = models.FloatField()  # orders a section's frames: the station, where there is one
    station_m = models.FloatField(null=True)
    lane = models.CharField(max_length=40, blank=True)
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)
    taken_at = models.DateTimeField(null=True)

    # Drawn at import and never changed, so that no model is judged on what it trained on.
    stretch = models.ForeignKey(Stretch, models.PROTECT, null=True, related_name="frames")
    role = models.CharField(max_length=10, choices=FrameRole, default=FrameRole.TRAIN)
    blind = models.BooleanField(default=False)

    batch = models.ForeignKey("ImportBatch", models.PROTECT, null=True, related_name="frames")
    # Follows from the frame's revisions: only `annotation.labels.state` writes it.
    state = models.CharField(max_length=10, choices=FrameState, default=FrameState.UNLABELLED)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["survey", "path"], name="one_frame_per_path")
        ]
        indexes = [
            models.Index(fields=["section", "survey", "position"], name="frames_along_the_road"),
            models.Index(fields=["project", "state", "id"], name="frames_by_state"),
            models.Index(
                fields=["project", "state"], condition=models.Q(blind=True), name="blind_sample"
            ),
        ]

    def __str__(self) -> str:
        return self.path

    @property
    def is_linked(self) -> bool:
        return Path(self.file).is_absolute()

    @property
    def is_cleared(self) -> bool:
        """Passed over when its survey was closed, which is not the same as labelled intact."""
        return self.state == FrameState.UNLABELLED and self.pk <= (self.survey.cleared_through or 0)

    @property
    def region_of_interest(self) -> list[Shape] | None:
        """The survey's, in this frame's pixels. None is the whole frame."""
        if not self.survey.roi:
            return None
        points = [[x * self.width, y * self.height] for x, y in self.survey.roi]
        return [{"kind": "polygon", "class_id": None, "points": points, "origin": "drawn"}]

    def open(self) -> IO[bytes]:
        return Path(self.file).open("rb") if self.is_linked else default_storage.open(self.file)
