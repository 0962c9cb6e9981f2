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
        class_id: _shifted(threshold, strictness)
        for class_id, threshold in opinion.thresholds.items()
        if threshold is not None and class_id in class_ids
    }
    by_channel = {class_id: thresholds.get(class_id) for class_id in opinion.thresholds}
    shapes = suggest(opinion.map, by_channel, frame.width, frame.height)
    return Suggestions(opinion.scorer.number, thresholds, shapes)


def _shifted(threshold: float, strictness: float) -> float:
    """Multiplies the odds, so that one slider suits classes with very different thresholds."""
    above, below = threshold * strictness, (1 - threshold) * (1 - strictness)
    return above / (above + below)
