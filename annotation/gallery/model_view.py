"""A model's output for one frame, for pages that show it beside the labels."""

from typing import NamedTuple

from annotation.geometry.shapes import Shape
from annotation.labels.blindness import held_blind, note_model_seen
from annotation.predictions.models import Prediction, Scorer
from annotation.predictions.storing import load_map
from annotation.predictions.suggestions import suggest
from annotation.roads.models import Frame


class ModelView(NamedTuple):
    scorer: Scorer
    distress: float
    shapes: list[Shape]


def showable_prediction(frame: Frame) -> Prediction | None:
    shown = Frame.objects.filter(~held_blind(), pk=frame.pk)
    return Prediction.objects.filter(frame__in=shown).select_related("scorer").first()


def model_view(frame: Frame) -> ModelView | None:
    prediction = showable_prediction(frame)
    probability_map = load_map(prediction) if prediction else None
    if prediction is None or probability_map is None:
        return None
    note_model_seen([frame.pk])
    scorer = prediction.scorer
    thresholds = dict(zip(scorer.class_ids, scorer.thresholds, strict=True))
    shapes = suggest(probability_map, thresholds, frame.width, frame.height)
    return ModelView(scorer, prediction.distress, shapes)
