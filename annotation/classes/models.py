from typing import NamedTuple

from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.templatetags.static import static
from django.urls import reverse

from annotation.classes.samples import samples_of
from fissura.accounts.models import Project


class GridFeature(models.TextChoices):
    """What a class counts as in the FGSV grid."""

    RISS = "RISS", "RISS: cracks"
    EFLI = "EFLI", "EFLI: inlaid patches"
    AFLI = "AFLI", "AFLI: applied patches"
    AUS = "AUS", "AUS: break-outs"
    BIN = "BIN", "BIN: bleeding"
    ONA = "ONA", "ONA: open seams"


class Picture(NamedTuple):
    url: str
    caption: str


class LabelClass(models.Model):
    """Renamed or archived, never deleted: labels and models refer to it by id."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=100)
    colour = models.CharField(
        max_length=7, validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write it as #rrggbb.")]
    )
    is_distress = models.BooleanField(default=True)
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    grid_feature = models.CharField(max_length=4, choices=GridFeature, blank=True)
    guidance = models.TextField(max_length=2000, blank=True)
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("project", Lower("name"), name="one_class_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def pictures(self) -> list[Picture]:
        """Its own examples or, until it has any, generated ones."""
        own = [
            Picture(reverse("api-class-example", args=[self.project.slug, each.pk]), each.caption)
            for each in self.examples.all()
        ]
        samples = [] if self.parent_id else samples_of(self.grid_feature)
        return own or [Picture(static(name), caption) for name, caption in samples]


class ClassExample(models.Model):
    """A picture that shows annotators what a class looks like."""

    label_class = models.ForeignKey(LabelClass, models.CASCADE, related_name="examples")
    file = models.FileField(max_length=200)
    caption = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]
