from django.db import models

from fissura.accounts.models import Project
from fissura.jobs.models import Job


class Export(models.Model):
    """An archive that a job writes for download."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="exports")
    name = models.CharField(max_length=300)
    options = models.JSONField()  # see `ExportOptions`
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    summary = models.JSONField(null=True)
    file = models.FileField(max_length=200, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
