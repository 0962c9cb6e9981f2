from django.db import models

from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from fissura.accounts.models import User


class Draft(models.Model):
    """Someone's unsubmitted drawing. It is never a label."""

    frame = models.ForeignKey(Frame, models.CASCADE, related_name="drafts", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="drafts")
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="+")
    parent_key = models.UUIDField(null=True)  # the revision that the drawing started from
    shapes = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["frame", "user"], name="one_draft_each")]
