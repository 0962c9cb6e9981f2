from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from annotation.labels.models import Revision
from annotation.predictions.models import Scorer
from fissura.accounts.models import Project, User
from fissura.prepared import prepared

_PERCENT = [MaxValueValidator(100)]


class ReviewPolicy(models.Model):
    """When annotators' labels count. Experts' own always count at once."""

    class Confirm(models.TextChoices):
        ON_SUBMIT = "on_submit", "When it is submitted, with spot checks"
        AFTER_REVIEW = "after_review", "Only after an expert's review"

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    confirm = models.CharField(max_length=12, choices=Confirm, default=Confirm.ON_SUBMIT)
    spot_check_percent = models.PositiveSmallIntegerField(default=5, validators=_PERCENT)
    second_opinion_percent = models.PositiveSmallIntegerField(default=0, validators=_PERCENT)
    minutes_a_day = models.PositiveSmallIntegerField(
        default=30, validators=[MinValueValidator(5), MaxValueValidator(480)]
    )

    @classmethod
    def of(cls, project_id: int) -> "ReviewPolicy":
        return next(iter(_saved_policy(project_id)), cls(project_id=project_id))


@prepared
def _saved_policy(project_id: int) -> models.QuerySet[ReviewPolicy]:
    return ReviewPolicy.objects.filter(project=project_id)


class Verdict(models.TextChoices):
    CONFIRMED = "confirmed"
    CORRECTED = "corrected"
    SET_ASIDE = "set_aside", "Set aside"
    SENT_BACK = "sent_back", "Sent back"


class Review(models.Model):
    """An expert's decision about a label."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="reviews", db_index=False)
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="reviews")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    verdict = models.CharField(max_length=10, choices=Verdict)
    comment = models.TextField(blank=True)
    # The label's author, where it was picked without regard to what it says. Only such reviews
    # give a fair measure of a person's accuracy.
    sampled_from = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", db_index=False
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["project", "reviewer", "created_at"], name="reviews_by_day"),
            models.Index(fields=["project", "sampled_from", "verdict"], name="reviews_by_author"),
        ]


class Comparison(models.Model):
    """How far a second opinion agrees with the first label, from 0 to 1."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="comparisons")
    first = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    second = models.OneToOneField(Revision, models.CASCADE, related_name="comparison")
    agreement = models.FloatField()
    # Copied from the labels, so that the figures for each person need no join.
    first_author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    second_author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")


class Doubt(models.Model):
    """A confirmed label that a model contradicts, with the model's certainty from 0 to 1."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True)
    scorer = models.ForeignKey(Scorer, models.CASCADE, related_name="+", db_index=False)
    strength = models.FloatField()
    sees_more = models.BooleanField()  # distress that the label lacks, and not the reverse

    class Meta:
        indexes = [models.Index(fields=["scorer", "-strength"], name="strongest_doubts")]
