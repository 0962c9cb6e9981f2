from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from annotation.statistics.models import Tally
from fissura.accounts.models import Project

LATEST, EVERY = "latest", "all"


@dataclass(frozen=True)
class Scope:
    """Which frames the figures are about."""

    project: Project
    survey: int | str = LATEST  # a survey's id, each section's LATEST survey, or EVERY survey
    road: int | None = None
    section: int | None = None
    lane: str = ""
    since: date | None = None
    until: date | None = None
    search: str = ""

    @property
    def survey_id(self) -> int | None:
        return self.survey if isinstance(self.survey, int) else None

    def tallies(self) -> QuerySet[Tally]:
        wanted = {
            "survey": self.survey_id,
            "section__road": self.road,
            "section": self.section,
            "lane": self.lane or None,
            "survey__date__gte": self.since,
            "survey__date__lte": self.until,
        }
        conditions = {name: value for name, value in wanted.items() if value is not None}
        tallies = Tally.objects.filter(project=self.project, **conditions)
        if self.search:
            in_road = Q(section__road__name__icontains=self.search)
            return tallies.filter(in_road | Q(section__name__icontains=self.search))
        return tallies
