from collections.abc import Sequence
from typing import NamedTuple

from annotation.geometry.shapes import Shape
from annotation.labels.blindness import held_blind, note_model_seen
from annotation.labels.reading import confirmed_labels, visible_shapes
from annotation.roads.models import Frame


class Tile(NamedTuple):
    frame: Frame
    shapes: list[Shape]
    distress: float | None


def tiles_for(frame_ids: Sequence[int], by_model: bool) -> list[Tile]:
    """That a model picked a frame is itself its output, so frames held blind are left out then."""
    frames = Frame.objects.select_related("section", "survey").defer("section__line")
    scores: dict[int, float] = {}
    if by_model:
        showable = Frame.objects.filter(~held_blind(), pk__in=frame_ids)
        scores = dict(showable.values_list("pk", "prediction__distress"))
        frame_ids = [pk for pk in frame_ids if pk in scores]
        note_model_seen(frame_ids)
    by_id, labels = frames.in_bulk(frame_ids), confirmed_labels(frame_ids)
    return [Tile(by_id[pk], visible_shapes(labels[pk]), scores.get(pk)) for pk in frame_ids]
