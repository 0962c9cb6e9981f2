from django.db import models

from fissura.accounts.models import Project, User


class ImportBatch(models.Model):
    """The frames and labels that one import added, so that it can be undone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    survey = models.ForeignKey("Survey", models.CASCADE, related_name="imports")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)
