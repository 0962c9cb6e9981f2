from collections.abc import Collection
from dataclasses import dataclass

from annotation.geometry.shapes import Shape
from annotation.predictions.suggestions import suggest
from annotation.roads.models import Frame
from annotation.workspace.disclosure import Opinion

NEUTRAL = 0.5


@dataclass(frozen=True)
class Suggestions:
    model: int
    thresholds: dict[int, float]  # by class id, for the classes that the model can suggest
    shapes: list[Shape]


def suggestions_for(
    frame: Frame, opinion: Opinion, class_ids: Collection[int], strictness: float = NEUTRAL
) -> Suggestions:
    """At a strictness of one half, each class has the threshold that the model chose for it."""
    thresholds = {
        class_id: None if at is None else _shifted(at, strictness)
        for class_id, at in opinion.thresholds_for(class_ids).items()
    }
    shapes = suggest(opinion.map, thresholds, frame.width, frame.height)
    known = {class_id: at for class_id, at in thresholds.items() if at is not None}
    return Suggestions(opinion.scorer.number, known, shapes)


def _shifted(threshold: float, strictness: float) -> float:
    """Multiplies the odds, so that one slider suits classes with very different thresholds."""
    above, below = threshold * strictness, (1 - threshold) * (1 - strictness)
    return above / (above + below)
