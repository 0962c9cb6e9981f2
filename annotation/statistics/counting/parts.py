from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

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
        """With a scale, the frames of the part before come too: they may reach into this one."""
        return Frame.objects.filter(
            section__in=self.section_ids,
            survey=self.rules.survey,
            position__gte=self.start - (PART_LENGTH if self.rules.scale else 0),
            position__lt=self.end,
        )
