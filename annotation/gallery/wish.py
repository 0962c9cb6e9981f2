"""Which frames someone wants to see, in the terms in which the statistics count them."""

from dataclasses import dataclass, field

from django.db.models import Q

from annotation.roads.models import FrameState
from annotation.statistics.figures import Key, Kind

ANY = 0  # in place of a class id: any distress


@dataclass(frozen=True)
class Wish:
    surveys: list[int] = field(default_factory=list)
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

    def place(self) -> Q:
        """A condition on tallies."""
        given = {
            "survey__in": self.surveys,
            "section__road": self.road,
            "section": self.section,
            "lane": self.lane,
        }
        return Q(**{name: value for name, value in given.items() if value})

    def label_keys(self) -> list[Key]:
        """The figures that a frame's own measure must have."""
        keys = [Key(Kind.INTACT)] if self.intact else []
        if self.marked is not None:
            keys.append(Key(Kind.FOUND, self.marked) if self.marked else Key(Kind.DAMAGED))
        if self.annotator:
            keys.append(Key(Kind.ANSWERS_BY, self.annotator))
        return keys

    def model_keys(self) -> list[Key]:
        if self.predicted is not None:
            return [Key(Kind.PREDICTED, self.predicted) if self.predicted else Key(Kind.FLAGGED)]
        return [Key(Kind.SCORED)] if self.asks_the_model else []

    def implied_state(self) -> str:
        if self.asks_the_model:
            return FrameState.UNLABELLED
        return FrameState.CONFIRMED if self.intact else ""
