from collections.abc import Sequence
from typing import NamedTuple

from annotation.classes.models import GridFeature
from annotation.statistics import units
from annotation.statistics.grid.evaluation import Evaluation, Finding
from annotation.statistics.grid.grading import band

_GRADE = units.Unit("", 1, lambda grade: f"{int(grade * 10 + 1e-6) / 10:.1f}")  # never a band up


class Entry(NamedTuple):
    text: str
    band: int | None
    is_zero: bool
    other: str  # in the survey that is compared with
    trend: str


class GridRow(NamedTuple):
    from_m: int
    to_m: int
    examined: float
    entries: list[Entry]
    grade: Entry


def grid_rows(now: Sequence[Evaluation], before: Sequence[Evaluation]) -> list[GridRow]:
    rows = []
    for index, evaluation in enumerate(now):
        old = _findings(before[index]) if before else None
        *entries, grade = (
            _entry(found, old[n][0] if old else None, unit)
            for n, (found, unit) in enumerate(_findings(evaluation))
        )
        examined = max(found.examined for found in evaluation.features.values())
        rows.append(GridRow(evaluation.from_m, evaluation.to_m, examined, entries, grade))
    return rows


def _findings(evaluation: Evaluation) -> list[tuple[Finding, units.Unit]]:
    features = [
        (found, units.FINE_METRES if name == GridFeature.ONA else units.SHARE)
        for name, found in evaluation.features.items()
    ]
    grade = evaluation.grade
    if all(found.value is None for found in evaluation.features.values()):
        grade = Finding(None, 0, complete=False)
    return [*features, (evaluation.crack_length, units.FINE_METRES), (grade, _GRADE)]


def _entry(found: Finding, other: Finding | None, unit: units.Unit) -> Entry:
    # A good grade on a length that is partly unseen would be a false comfort.
    is_coloured = found.grade is not None and (found.complete or band(found.grade) > 1)
    return Entry(
        text=_words(found, unit),
        band=band(found.grade or 0) if is_coloured else None,
        is_zero=not found.value,
        other=_words(other, unit) if other and (other.value or found.value) else "",
        trend=_trend(found, other, unit) if other else "",
    )


def _words(found: Finding, unit: units.Unit) -> str:
    text = unit.show(found.value)
    return text if found.complete or found.value is None else f"≥ {text.replace('<0.1', '0')}"


def _trend(found: Finding, other: Finding, unit: units.Unit) -> str:
    """A lower bound can prove a rise above a complete figure, but never a fall below it."""
    if (
        found.value is None
        or other.value is None
        or unit.show(found.value) == unit.show(other.value)
    ):
        return ""
    if found.value > other.value:
        return "more" if other.complete else ""
    return "less" if found.complete else ""
