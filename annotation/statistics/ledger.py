"""The figures of sections, and of the roads and the network that they add up to."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from annotation.roads.models import Survey
from annotation.statistics.scope import LATEST, Scope
from annotation.statistics.sheet import Rows, Sheet, Values


class Line(NamedTuple):
    """What a row is about. A sum over several surveys, roads or sections names none."""

    survey_id: int | None = None
    road_id: int | None = None
    road: str = ""
    section_id: int | None = None
    section: str = ""
    direction: str = ""

    @property
    def title(self) -> str:
        name = self.section or self.road
        return f"{name} ({self.direction})" if self.direction else name


@dataclass(frozen=True)
class Ledger:
    surveys: dict[int, Survey]
    lines: list[Line]
    sheet: Sheet
    lengths: Values

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: Sequence[int]) -> "Ledger":
        chosen = np.asarray(rows, dtype=np.intp)
        targets = np.full(len(self), -1)
        targets[chosen] = np.arange(len(chosen))
        sheet = self.sheet.regroup(targets, len(chosen))
        return Ledger(self.surveys, [self.lines[row] for row in rows], sheet, self.lengths[chosen])

    def latest(self) -> "Ledger":
        """Each section's most recent survey."""
        rows = self._last_of_each_section()
        return self if len(rows) == len(self) else self.take(rows)

    def by_road(self) -> "Ledger":
        return self._grouped(lambda line: line.road_id, lambda line: Line(*line[:3]))

    def by_survey(self) -> "Ledger":
        return self._grouped(lambda line: line.survey_id, lambda line: Line(line.survey_id))

    def total(self) -> "Ledger":
        return self._grouped(lambda line: None, lambda line: Line(line.survey_id))

    def _last_of_each_section(self) -> list[int]:
        return list({line.section_id: row for row, line in enumerate(self.lines)}.values())

    def _grouped(self, key: Callable[[Line], Hashable], name: Callable[[Line], Line]) -> "Ledger":
        numbers: dict[Hashable, int] = {}
        groups = [numbers.setdefault(key(line), len(numbers)) for line in self.lines]
        targets, size = np.array(groups, dtype=np.intp), len(numbers)
        _, firsts = np.unique(targets, return_index=True)
        surveys = np.array([line.survey_id for line in self.lines], dtype=np.int64)
        mixed = np.bincount(targets, surveys != surveys[firsts][targets], size)
        lines = [
            name(self.lines[first])._replace(survey_id=None)
            if is_mixed
            else name(self.lines[first])
            for first, is_mixed in zip(firsts, mixed, strict=True)
        ]
        return Ledger(
            self.surveys, lines, self.sheet.regroup(targets, size), self._lengths_of(targets)
        )

    def _lengths_of(self, targets: Rows) -> Values:
        """A section is as long as it is, however often it was surveyed."""
        sections = np.array([line.section_id for line in self.lines], dtype=np.int64)
        pairs, places = np.unique(targets << 40 | sections, return_inverse=True)
        longest = np.zeros(len(pairs))
        np.fmax.at(longest, places, self.lengths)
        sums = np.bincount(pairs >> 40, longest).astype(np.float64)
        return np.where(sums > 0, sums, np.nan)


def load_ledger(scope: Scope) -> Ledger:
    """One row for each section and survey: by road, by section, oldest survey first."""
    tallies = list(
        scope.tallies().values_list(
            *("survey", "section__road", "section__road__name"),
            *("section", "section__name", "section__direction"),
            *("section__start_m", "section__end_m", "from_m", "to_m", "figures"),
        )
    )
    surveys = {survey.pk: survey for survey in scope.project.surveys.order_by("date", "pk")}
    age = {pk: rank for rank, pk in enumerate(surveys)}
    named = sorted(
        {tally[:6] for tally in tallies if tally[0] in surveys},
        key=lambda line: (_natural(line[2]), line[1], _natural(line[4]), line[3], age[line[0]]),
    )
    rows = {line: row for row, line in enumerate(named)}
    targets = np.array([rows.get(tally[:6], -1) for tally in tallies], dtype=np.intp)

    # Bounds that an admin has set come first; otherwise the section is as long as its survey.
    start, end, first, last = np.array([t[6:10] for t in tallies], np.float64).reshape(-1, 4).T
    starts, ends = np.full((2, len(rows) + 1), np.nan)  # the spare place takes rows left out
    np.fmin.at(starts, targets, np.where(np.isnan(start), first, start))
    np.fmax.at(ends, targets, np.where(np.isnan(end), last, end))

    sheet = Sheet.unpack([tally[10] for tally in tallies]).regroup(targets, len(rows))
    ledger = Ledger(surveys, list(map(Line._make, named)), sheet, np.abs(ends - starts)[:-1])
    return ledger.latest() if scope.survey == LATEST else ledger


@lru_cache(maxsize=50_000)
def _natural(name: str) -> str:
    """Sorts “B 9” before “B 10”."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
