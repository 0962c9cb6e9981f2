from django.db import models

from annotation.roads.models import Frame, Survey
from fissura.accounts.models import Project
from fissura.jobs.models import Job
from learning.versions.models import Version


class Sweep(models.Model):
    """Where a project stands with scoring its unlabelled frames by the active model."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    finished = models.BooleanField(default=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    # As of its latest plan.
    newest_frame_id = models.PositiveBigIntegerField(default=0)
    framings = models.BigIntegerField(default=0)
    ranked_at = models.DateTimeField(null=True)
    # Why it stopped. Only a person, or another model, starts it again.
    problem = models.TextField(blank=True)


class Chunk(models.Model):
    """Frames that one worker scores together. Chunks are taken in the order of their ids."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="chunks")
    # It is free again as soon as this job no longer runs.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    frame_ids = models.JSONField()


class Unreadable(models.Model):
    """A frame whose image could not be read. Scoring passes it over for a while."""

    frame = models.OneToOneField(Frame, models.CASCADE, primary_key=True, related_name="unreadable")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    reason = models.TextField()
    noted_at = models.DateTimeField(auto_now_add=True)


class Unfamiliar(models.Model):
    """A survey that looks unlike what a version trained on."""

    survey = models.OneToOneField(Survey, models.CASCADE, primary_key=True, related_name="+")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
