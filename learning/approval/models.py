from django.db import models

from annotation.predictions.models import Scorer
from fissura.accounts.models import Project, User
from learning.versions.models import Version


class Verdict(models.TextChoices):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same", "About the same"
    TOO_FEW = "too_few", "Too few labels to tell"
    ALONE = "alone", "No model to compare with"
    UNUSABLE = "unusable", "This model cannot be used"


class Report(models.Model):
    """A candidate beside the model that was active. It never changes; a newer one replaces it."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="reports")
    baseline = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+")
    verdict = models.CharField(max_length=10, choices=Verdict)
    reason = models.TextField()
    blind_frames = models.PositiveIntegerField(default=0)  # that the project had, used or not
    # Empty where there are too few labels for a figure.
    f1 = models.FloatField(null=True)
    gain = models.FloatField(null=True)
    figures = models.JSONField(default=dict)  # see `learning.approval.figures`
    gallery = models.JSONField(default=dict)  # see `learning.approval.gallery`
    created_at = models.DateTimeField(auto_now_add=True)


class Action(models.TextChoices):
    APPROVE = "approve", "Approved"
    REJECT = "reject", "Rejected"
    ROLL_BACK = "roll_back", "Rolled back to"


class Decision(models.Model):
    """The permanent log. Rows are only ever added."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="decisions")
    version = models.ForeignKey(Version, models.PROTECT, related_name="decisions")
    action = models.CharField(max_length=10, choices=Action)
    replaced = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+")
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # or the command
    comment = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
