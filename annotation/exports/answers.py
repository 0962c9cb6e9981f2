"""One answer for each frame: its labels merged, or the model's prediction."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from annotation.exports.selecting import FrameRow
from annotation.formats.drawings import connected_parts
from annotation.geometry.masks import mask_shape
from annotation.geometry.raster import Window
from annotation.geometry.shapes import Shape
from annotation.geometry.truth import Label, truth
from annotation.labels.blindness import note_model_seen
from annotation.labels.models import STANDING_ORDER, Revision, Status
from annotation.labels.reading import standing_shapes
from annotation.predictions.models import Prediction
from annotation.predictions.storing import load_map
from annotation.predictions.suggestions import suggest
from annotation.roads.models import FrameState

_STATUSES: dict[str, list[str]] = {
    FrameState.CONFIRMED: [Status.CONFIRMED],
    FrameState.IN_REVIEW: [Status.PENDING, Status.CONFLICT],
}


class Answer(NamedTuple):
    label: Label  # if it has a region, what lies outside is among its shapes to ignore too
    suggested: bool


def labelled_answers(frames: list[FrameRow], state: str) -> dict[int, Answer]:
    ids = [frame.id for frame in frames]
    revisions = Revision.objects.filter(frame__in=ids, status__in=_STATUSES.get(state, []))
    rows = revisions.order_by(*STANDING_ORDER).values_list(
        "frame", "blind", "shapes", "class_ids", "region"
    )
    labels, suggested = defaultdict(list), set()
    for frame_id, blind, shapes, class_ids, region in rows:
        labels[frame_id].append(Label(shapes, class_ids, region))
        if not blind:
            suggested.add(frame_id)
    return {
        frame.id: Answer(_merged(labels[frame.id], frame), frame.id in suggested)
        for frame in frames
        if frame.id in labels
    }


def _merged(labels: list[Label], frame: FrameRow) -> Label:
    if len(labels) == 1 and labels[0].region is None:
        return labels[0]
    class_ids = sorted({class_id for label in labels for class_id in label.class_ids})
    ignores = any(shape["class_id"] is None for label in labels for shape in label.shapes)
    if ignores or any(label.region is not None for label in labels):
        return _merged_by_pixel(labels, class_ids, Window(0, 0, frame.width, frame.height))
    return Label(standing_shapes(labels), class_ids)


def _merged_by_pixel(labels: list[Label], class_ids: list[int], window: Window) -> Label:
    """Labels of different parts of a frame agree only pixel by pixel, so they become masks."""
    whole = sorted({c for label in labels if label.region is None for c in label.class_ids})
    present, known = truth(labels, class_ids, window)
    drawn = [class_id for class_id, pixels in zip(class_ids, present, strict=True) if pixels.any()]
    covered = sorted({*whole, *drawn}) if whole else class_ids
    seen = np.asarray(
        known[np.isin(class_ids, whole or class_ids)].all(axis=0) | present.any(axis=0)
    )
    shapes: list[Shape] = [
        {**part, "class_id": class_id}
        for class_id, pixels in zip(class_ids, present, strict=True)
        for part in connected_parts(pixels)
    ]
    unseen, region = (list(filter(None, [mask_shape(part, None)])) for part in (~seen, seen))
    return Label(shapes + unseen, covered, None if whole else region)


def predicted_answers(frames: list[FrameRow]) -> dict[int, Answer]:
    by_id = {frame.id: frame for frame in frames}
    note_model_seen(by_id)
    answers = {}
    for prediction in Prediction.objects.filter(frame__in=list(by_id)).select_related("scorer"):
        scorer, frame = prediction.scorer, by_id[prediction.frame_id]
        if probability_map := load_map(prediction):
            thresholds = dict(zip(scorer.class_ids, scorer.thresholds, strict=True))
            shapes = suggest(probability_map, thresholds, frame.width, frame.height)
            answers[frame.id] = Answer(Label(shapes, scorer.class_ids), suggested=True)
    return answers
