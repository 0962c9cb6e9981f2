from datetime import datetime
from functools import lru_cache

import numpy as np
from django.db import models
from numpy.typing import NDArray

from annotation.predictions.models import Scorer
from annotation.roads.models import Survey
from fissura.accounts.models import User
from learning.inspection.verdict import Verdict

ID_TYPE = "<i8"


class Audit(models.Model):
    """A blind random sample of a survey's unseen frames. Once finished, it never changes.

    One that has passed is the record of the survey's closing.
    """

    class State(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FAILED = "failed"

    survey = models.ForeignKey(Survey, models.PROTECT, related_name="audits")
    look = models.PositiveIntegerField()  # counts the survey's audits, which share the error level
    level = models.FloatField(default=0)  # this audit's part of it
    recall = models.FloatField()  # the share of the damaged frames that is to be proved found
    scorer = models.ForeignKey(Scorer, models.PROTECT, null=True, related_name="+")
    threshold = models.FloatField(null=True)
    # The ids of all frames unseen at the draw, shuffled. The first `size` are the sample.
    drawn = models.BinaryField()
    size = models.PositiveIntegerField()
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)

    state = models.CharField(max_length=6, choices=State, default=State.OPEN)
    finished_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    finished_at = models.DateTimeField(null=True)
    result = models.JSONField(null=True)
    # Pinned by closing: the figures by section, and a stored list of each frame's revisions.
    sections = models.JSONField(null=True)
    frame_list = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-look"]
        constraints = [
            models.UniqueConstraint(fields=["survey", "look"], name="one_audit_per_look"),
            models.UniqueConstraint(
                fields=["survey"], condition=models.Q(state="open"), name="one_open_audit"
            ),
        ]

    @property
    def verdict(self) -> Verdict | None:
        return Verdict(**self.result) if self.result else None

    @property
    def population(self) -> NDArray[np.int64]:
        return _population(self.pk, self.started_at)

    @property
    def sample(self) -> NDArray[np.int64]:
        return self.population[: self.size]


@lru_cache(maxsize=4)
def _population(pk: int, started_at: datetime) -> NDArray[np.int64]:
    """It never changes, and runs to megabytes. The time tells apart audits that reuse an id."""
    return np.frombuffer(Audit.objects.values_list("drawn", flat=True).get(pk=pk), dtype=ID_TYPE)
