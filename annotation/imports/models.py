from django.db import models

from fissura.accounts.models import Project, User
from fissura.jobs.models import Job


class BatchState(models.TextChoices):
    DRAFT = "draft"  # being uploaded or previewed; nothing is in the project yet
    STARTED = "started"  # under way or interrupted; running it again finishes it
    DONE = "done"
    UNDONE = "undone"


class ImportBatch(models.Model):
    """The frames and labels that one import added, so that it can be undone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    survey = models.ForeignKey("Survey", models.SET_NULL, null=True, related_name="imports")
    name = models.CharField(max_length=200, default="")  # of the folder or archive
    options = models.JSONField(default=dict)  # see `ImportOptions`
    summary = models.JSONField(null=True)  # of the import or, for a draft, of its preview
    state = models.CharField(max_length=10, choices=BatchState, default=BatchState.DRAFT)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")  # the latest
    # None for an import by command, which may read wherever its operator can.
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def is_busy(self) -> bool:
        return self.job is not None and not self.job.is_finished


class UploadPiece(models.Model):
    """Part of an uploaded file. Pieces are separate objects, since S3 cannot append."""

    batch = models.ForeignKey(ImportBatch, models.CASCADE, related_name="pieces", db_index=False)
    path = models.CharField(max_length=1000)
    file_size = models.PositiveBigIntegerField()
    offset = models.PositiveBigIntegerField()
    size = models.PositiveIntegerField()
    stored = models.CharField(max_length=200)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch", "path", "offset"], name="one_piece_per_offset")
        ]
