from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.http import Http404

from annotation.roads.models import Frame, Section, Survey
from annotation.statistics.grid.cells import Cells
from annotation.statistics.grid.lanes import grids
from annotation.statistics.models import Tally
from annotation.statistics.scale import missing_for_grid


@dataclass
class Surveyed:
    """One survey of one section."""

    section: Section
    survey: Survey

    @cached_property
    def tallies(self) -> list[Tally]:
        own = Tally.objects.filter(section=self.section, survey=self.survey)
        return list(own.select_related("survey").defer("figures", "track"))

    @cached_property
    def grids(self) -> dict[str, Cells]:
        return grids(self.section, self.tallies)

    @property
    def missing_for_grid(self) -> list[str]:
        has_stations = any(tally.from_m is not None for tally in self.tallies)
        missing = missing_for_grid(self.survey, has_stations)
        return missing or ([] if self.grids else ["stations that lie within 200 km"])

    @property
    def frames(self) -> QuerySet[Frame]:
        return self.section.frames.filter(survey=self.survey).order_by("position", "pk")


def surveys_of(section: Section) -> list[Survey]:
    """Newest first."""
    counted = Tally.objects.filter(section=section).values("survey")
    return list(Survey.objects.filter(pk__in=counted).order_by("-date", "-pk"))


def choose(section: Section, surveys: list[Survey], survey_id: int | None) -> Surveyed:
    for survey in surveys:
        if survey_id in (None, survey.pk):
            return Surveyed(section, survey)
    raise Http404("This survey has no frames in this section.")
