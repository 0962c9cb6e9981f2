from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F, QuerySet

from annotation.roads.models import Frame
from annotation.statistics.counting.rules import Rules
from annotation.statistics.models import PART_LENGTH


class Parts(NamedTuple):
    """The same part of several sections in one survey, which is counted with a few queries."""

    rules: Rules
    section_ids: Sequence[int]
    number: int

    @property
    def start(self) -> int:
        return self.number * PART_LENGTH

    @property
    def end(self) -> int:
        return self.start + PART_LENGTH

    def frames(self) -> QuerySet[Frame]:
        """With a scale, those of the part before that reach into this one come too."""
        frames = Frame.objects.filter(
            section__in=self.section_ids, survey=self.rules.survey, position__lt=self.end
        )
        if self.rules.scale is None:
            return frames.filter(position__gte=self.start)
        reaching = self.start - 1 - F("height") * self.rules.scale.metres_per_pixel
        return frames.filter(position__gte=self.start - PART_LENGTH).filter(position__gte=reaching)
