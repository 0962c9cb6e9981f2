"""Each figure is defined once, here, for tables, the map, reports, the API and the command."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from annotation.classes.models import LabelClass
from annotation.statistics import units
from annotation.statistics.figures import Kind
from annotation.statistics.ledger import Ledger
from annotation.statistics.sheet import Values
from annotation.statistics.units import Unit

Formula = Callable[[Ledger], Values]

PROGRESS, CONFIRMED, PREDICTED, WORK = "Progress", "Confirmed", "Predicted", "Work"


@dataclass(frozen=True)
class Column:
    name: str  # its key in JSON
    group: str
    title: str
    formula: Formula
    unit: Unit = units.COUNT
    frames: Mapping[str, str | int] = field(default_factory=dict)  # the gallery's filter for it
    label_class: LabelClass | None = None

    @property
    def slug(self) -> str:
        return f"{self.name}.{self.label_class.pk}" if self.label_class else self.name

    @property
    def full_title(self) -> str:
        """For places without a group heading. It always says whether people or a model said so."""
        title = f"{self.label_class}, {self.title.lower()}" if self.label_class else self.title
        return f"{self.group}: {title}" if self.group in (CONFIRMED, PREDICTED) else title

    def values(self, ledger: Ledger) -> list[float | None]:
        digits = self.unit.digits
        return [None if math.isnan(v) else round(v, digits) for v in self.formula(ledger).tolist()]


def _sum(*kinds: Kind) -> Formula:
    return lambda ledger: np.sum([ledger.sheet.of(kind) for kind in kinds], axis=0)


def _ratio(part: Kind, whole: Kind) -> Formula:
    return lambda ledger: ledger.sheet.of(part) / _nan_for_zero(ledger.sheet.of(whole))


def _given(formula: Formula, needed: Kind, subject: int = 0) -> Formula:
    """Where nobody has looked, the answer is not zero: there is none."""
    return lambda ledger: np.where(ledger.sheet.of(needed, subject), formula(ledger), np.nan)


def _nan_for_zero(values: Values) -> Values:
    return np.where(values, values, np.nan)


def _damaged_share(ledger: Ledger) -> Values:
    # Of all frames, never of the labelled ones: the queue picks those for their damage.
    answered = _sum(Kind.CONFIRMED, Kind.DAMAGED)(ledger)
    return np.where(answered, _ratio(Kind.DAMAGED, Kind.FRAMES)(ledger), np.nan)


_SCORED, _LABELLED = {"min_score": 0}, {"state": "labelled"}

# fmt: off
GENERAL = [
    Column("length_m", PROGRESS, "Length", lambda ledger: ledger.lengths, units.METRES),
    Column("frames", PROGRESS, "Frames", _sum(Kind.FRAMES)),
    Column("labelled", PROGRESS, "Labelled", _sum(Kind.CONFIRMED, Kind.IN_REVIEW),
           frames=_LABELLED),
    Column("confirmed", PROGRESS, "Confirmed", _sum(Kind.CONFIRMED), frames={"state": "confirmed"}),
    Column("in_review", PROGRESS, "In review", _sum(Kind.IN_REVIEW), frames={"state": "in_review"}),
    Column("confirmed_share", PROGRESS, "Done", _ratio(Kind.CONFIRMED, Kind.FRAMES), units.SHARE,
           {"state": "confirmed"}),
    Column("intact", CONFIRMED, "Intact", _sum(Kind.INTACT), frames={"intact": 1}),
    Column("damaged", CONFIRMED, "Damaged", _sum(Kind.DAMAGED), frames={"damaged": 1}),
    Column("damaged_in_part", CONFIRMED, "Damaged, labelled in part", _sum(Kind.DAMAGED_IN_PART)),
    Column("damaged_share_at_least", CONFIRMED, "Damaged share, at least", _damaged_share,
           units.SHARE, {"damaged": 1}),
    Column("scored", PREDICTED, "Scored", _sum(Kind.SCORED), frames=_SCORED),
    Column("predicted_damaged", PREDICTED, "Damaged", _given(_sum(Kind.FLAGGED), Kind.SCORED),
           frames={"predicted": "any"}),
    Column("predicted_share", PREDICTED, "Share of scored", _ratio(Kind.FLAGGED, Kind.SCORED),
           units.SHARE, {"predicted": "any"}),
    Column("mean_uncertainty", PREDICTED, "Mean uncertainty", _ratio(Kind.UNCERTAINTY, Kind.SCORED),
           units.SCORE, _SCORED),
    Column("suggestions_shown", WORK, "Suggestions shown", _sum(Kind.SUGGESTED), frames=_LABELLED),
    Column("acceptance", WORK, "Accepted unchanged", _ratio(Kind.ACCEPTED, Kind.SUGGESTED),
           units.SHARE, _LABELLED),
    Column("annotators", WORK, "Annotators", lambda ledger: ledger.sheet.subjects(Kind.ANSWERS_BY),
           frames=_LABELLED),
    Column("seconds", WORK, "Time spent", _sum(Kind.SECONDS), units.SECONDS, _LABELLED),
]
# fmt: on
BY_NAME = {column.name: column for column in GENERAL}


def class_columns(found: LabelClass) -> list[Column]:
    def own(kind: Kind) -> Formula:
        return lambda ledger: ledger.sheet.of(kind, found.pk)

    def area(ledger: Ledger) -> Values:
        return np.where(ledger.sheet.of(Kind.UNSCALED), np.nan, own(Kind.AREA)(ledger))

    def share(ledger: Ledger) -> Values:
        return own(Kind.FOUND)(ledger) / _nan_for_zero(ledger.sheet.of(Kind.FRAMES))

    def confirmed(name: str, title: str, formula: Formula, unit: Unit = units.COUNT) -> Column:
        known = _given(formula, Kind.LOOKED_FOR, found.pk)
        return Column(name, CONFIRMED, title, known, unit, {"class": found.pk}, found)

    predicted = _given(own(Kind.PREDICTED), Kind.PREDICTABLE, found.pk)
    behind = {"predicted": found.pk}
    return [
        confirmed("frames_by_class", "Frames", own(Kind.FOUND)),
        confirmed("looked_for_by_class", "Frames checked", own(Kind.LOOKED_FOR)),
        confirmed("share_at_least_by_class", "Share of frames, at least", share, units.SHARE),
        confirmed("marks_by_class", "Marks", own(Kind.MARKS)),
        confirmed("area_m2_by_class", "Area", area, units.SQUARE_METRES),
        confirmed("pixels_by_class", "Pixels", own(Kind.PIXELS)),
        Column("predicted_by_class", PREDICTED, "Frames", predicted, units.COUNT, behind, found),
    ]


BY_CLASS = [column.name for column in class_columns(LabelClass(pk=0))]
