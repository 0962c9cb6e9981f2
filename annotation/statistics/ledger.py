"""The figures of sections, and of the roads and the network that they add up to.

Rows are arrays, and names are read only for the rows that are shown. With an object for each of
10,000 sections, a page took twice as long.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from annotation.roads.models import Survey
from annotation.statistics.figures import Kind
from annotation.statistics.models import Tally
from annotation.statistics.scope import LATEST, Scope
from annotation.statistics.sheet import LEFT_OUT, Entries, Rows, Sheet, Values
from fissura.accounts.models import Project

_MOST_LOOKED_UP = 500  # beyond this, reading every name is quicker than listing the ids


class Line(NamedTuple):
    """What a row is about. A sum over several surveys, roads or sections names none."""

    survey_id: int | None
    road_id: int | None
    road: str
    section_id: int | None
    section: str
    direction: str

    @property
    def title(self) -> str:
        return title(self.section, self.direction)


def title(section: str, direction: str) -> str:
    return f"{section} ({direction})" if direction else section


@dataclass(frozen=True)
class Ledger:
    project: Project
    surveys: dict[int, Survey]  # all of the project's, oldest first
    # For each row; 0 stands for several.
    survey_ids: Rows
    road_ids: Rows
    section_ids: Rows
    lengths: Values
    sheet: Sheet

    def __len__(self) -> int:
        return self.sheet.size

    @cached_property
    def lines(self) -> list[Line]:
        roads, sections = self.road_names(), self.section_names()
        ids = (self.survey_ids.tolist(), self.road_ids.tolist(), self.section_ids.tolist())
        return [
            Line(survey or None, road or None, roads[road], section or None, *sections[section])
            for survey, road, section in zip(*ids, strict=True)
        ]

    def road_names(self) -> defaultdict[int, str]:
        return defaultdict(str, _among(self.project.roads.values_list("pk", "name"), self.road_ids))

    def section_names(self) -> defaultdict[int, tuple[str, str]]:
        """With their directions."""
        named = _among(
            self.project.sections.values_list("pk", "name", "direction"), self.section_ids
        )
        return defaultdict(lambda: ("", ""), {row[0]: row[1:] for row in named})

    def rows_by_name(self) -> list[int]:
        roads, sections = self.road_names(), self.section_names()
        leads = {pk: f"{_natural(name)}\0{pk}\0" for pk, name in roads.items()}
        places = zip(self.road_ids.tolist(), self.section_ids.tolist(), strict=True)
        keys = [leads.get(road, "") + _natural(sections[pk][0]) for road, pk in places]
        return sorted(range(len(self)), key=keys.__getitem__)

    def in_name_order(self) -> "Ledger":
        return self.take(self.rows_by_name())

    def take(self, rows: Sequence[int]) -> "Ledger":
        chosen = np.asarray(rows, dtype=np.intp)
        targets = np.full(len(self), LEFT_OUT)
        targets[chosen] = np.arange(len(chosen))
        return Ledger(
            self.project,
            self.surveys,
            self.survey_ids[chosen],
            self.road_ids[chosen],
            self.section_ids[chosen],
            self.lengths[chosen],
            self.sheet.regroup(targets, len(chosen)),
        )

    def last_rows(self, having: Kind) -> Rows:
        """Each section's most recent survey, of those that have some of this kind."""
        rows = np.flatnonzero(self.sheet.of(having))
        return rows[np.flatnonzero(np.diff(self.section_ids[rows], append=0))]

    def latest(self) -> "Ledger":
        rows = self.last_rows(Kind.FRAMES)
        return self if len(rows) == len(self) else self.take(rows.tolist())

    def by_road(self) -> "Ledger":
        return self._grouped(self.road_ids, self.road_ids)

    def by_survey(self) -> "Ledger":
        """Oldest first."""
        return self._grouped(_ages(self.surveys, self.survey_ids), np.zeros_like(self.road_ids))

    def total(self) -> "Ledger":
        return self._grouped(np.zeros_like(self.road_ids), np.zeros_like(self.road_ids))

    def _grouped(self, keys: Rows, road_ids: Rows) -> "Ledger":
        _, firsts, targets = np.unique(keys, return_index=True, return_inverse=True)
        surveys = self.survey_ids[firsts]
        is_mixed = np.bincount(targets, self.survey_ids != surveys[targets])
        # A section is as long as it is, however often it was surveyed.
        pairs, places = np.unique(targets << 40 | self.section_ids, return_inverse=True)
        longest = np.zeros(len(pairs))
        np.fmax.at(longest, places, self.lengths)
        lengths = np.bincount(pairs >> 40, longest)
        return Ledger(
            self.project,
            self.surveys,
            np.where(is_mixed, 0, surveys),
            road_ids[firsts],
            np.zeros_like(firsts),
            np.where(lengths > 0, lengths, np.nan),
            self.sheet.regroup(targets, len(firsts)),
        )


def load_ledger(scope: Scope) -> Ledger:
    """One row for each section and survey. A section's rows stand together, oldest first."""
    names = ("survey", "section__road", "section", "section__start_m", "section__end_m")
    tallies = scope.tallies().values_list(*names, "from_m", "to_m", "figures")
    *numbers, packed = list(zip(*tallies, strict=True)) or [()] * 8
    survey_ids, road_ids, section_ids = np.array(numbers[:3], dtype=np.intp)
    start, end, first, last = np.array(numbers[3:], dtype=np.float64)

    surveys = {survey.pk: survey for survey in scope.project.surveys.order_by("date", "pk")}
    keys = section_ids * (len(surveys) + 1) + _ages(surveys, survey_ids)
    _, firsts, targets = np.unique(keys, return_index=True, return_inverse=True)
    # Bounds that an admin has set come first; otherwise the section is as long as its survey.
    starts, ends = np.full((2, len(firsts)), np.nan)
    np.fmin.at(starts, targets, np.where(np.isnan(start), first, start))
    np.fmax.at(ends, targets, np.where(np.isnan(end), last, end))

    ids = survey_ids[firsts], road_ids[firsts], section_ids[firsts]
    sheet = Sheet(Entries(packed), targets, len(firsts))
    ledger = Ledger(scope.project, surveys, *ids, np.abs(ends - starts), sheet)
    return ledger.latest() if scope.survey == LATEST else ledger


def survey_totals(surveys: Sequence[Survey]) -> Sheet:
    """One row for each of these surveys."""
    rows = {survey.pk: row for row, survey in enumerate(surveys)}
    tallies = list(Tally.objects.filter(survey__in=rows).values_list("survey", "figures"))
    targets = np.array([rows[survey_id] for survey_id, _ in tallies], np.intp)
    return Sheet(Entries([bytes(packed) for _, packed in tallies]), targets, len(rows))


def _ages(surveys: dict[int, Survey], survey_ids: Rows) -> Rows:
    ranks = {pk: rank for rank, pk in enumerate(surveys, 1)}
    distinct, places = np.unique(survey_ids, return_inverse=True)
    return np.array([ranks.get(pk, 0) for pk in distinct.tolist()], dtype=np.intp)[places]


def _among(rows: QuerySet[Any], ids: Rows) -> QuerySet[Any]:
    wanted = ids[ids > 0]
    return rows if len(wanted) > _MOST_LOOKED_UP else rows.filter(pk__in=wanted.tolist())


@lru_cache(maxsize=50_000)
def _natural(name: str) -> str:
    """Sorts “B 9” before “B 10”."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
