"""Which frames someone wants to see, in the terms in which the statistics count them."""

from dataclasses import dataclass

from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.lookups import IsNull

from annotation.labels.models import Revision
from annotation.roads.models import FrameState
from annotation.statistics.figures import Key, Kind
from annotation.statistics.frames import DAMAGED, INTACT, in_latest_survey, showing

ANY = 0  # in place of a class id: any distress
LATEST = 0  # in place of a survey id: each section's latest
LABELLED = "labelled"  # in place of a state: confirmed or in review


@dataclass(frozen=True)
class Wish:
    survey: int | None = None
    road: int | None = None
    section: int | None = None
    lane: str = ""
    state: str = ""
    marked: int | None = None  # a class, or any of its children, in a confirmed label
    intact: bool = False
    annotator: int | None = None
    predicted: int | None = None
    min_score: float | None = None

    @property
    def asks_the_model(self) -> bool:
        return self.predicted is not None or self.min_score is not None

    @property
    def implied_states(self) -> set[str]:
        """Once a person has answered, the model's guess no longer counts."""
        states = {FrameState.UNLABELLED.value} if self.asks_the_model else set(FrameState.values)
        return states & {FrameState.CONFIRMED} if self.intact else states

    @property
    def states(self) -> set[str]:
        if self.state == LABELLED:
            return self.implied_states - {FrameState.UNLABELLED}
        return self.implied_states & {self.state} if self.state else self.implied_states

    def tally_condition(self) -> Q:
        place = {
            "survey": self.survey,
            "section__road": self.road,
            "section": self.section,
            "lane": self.lane,
        }
        condition = Q(**{name: value for name, value in place.items() if value})
        return condition & in_latest_survey() if self.survey == LATEST else condition

    def figures(self) -> list[Key]:
        """Every frame that fits is counted in each of these."""
        keys = [Key(Kind.INTACT)] if self.intact else []
        if self.marked is not None:
            keys.append(Key(Kind.FOUND, self.marked) if self.marked else Key(Kind.DAMAGED))
        if self.annotator:
            keys.append(Key(Kind.ANSWERS_BY, self.annotator))
        if self.predicted is not None:
            keys.append(
                Key(Kind.PREDICTED, self.predicted) if self.predicted else Key(Kind.FLAGGED)
            )
        elif self.asks_the_model:
            keys.append(Key(Kind.SCORED))
        return keys

    def frame_condition(self) -> Q:
        condition = Q(state__in=self.states) & (INTACT if self.intact else Q())
        if self.marked is not None:
            condition &= showing(self.marked) if self.marked else DAMAGED
        if self.annotator:
            condition &= _answered_by(self.annotator)
        if self.asks_the_model:
            condition &= Q(prediction__distress__gte=self.min_score or 0)
        if self.predicted == ANY:
            condition &= Q(prediction__distress__gte=F("prediction__scorer__distress_threshold"))
        return condition


def _answered_by(user_id: int) -> Q:
    """Reads each frame's few revisions, and never the person's many.

    SQLite would choose the latter without the `+ 0`, and PostgreSQL if this were an `Exists`.
    """
    made = Revision.objects.alias(by=F("author") + 0).filter(by=user_id, batch=None)
    return Q(IsNull(Subquery(made.filter(frame=OuterRef("pk")).values("pk")[:1]), False))
