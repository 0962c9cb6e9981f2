"""A survey's frames and confirmed labels at one moment. Every figure is worked out from one."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import Q
from numpy.typing import NDArray

from annotation.geometry.masks import Mask
from annotation.geometry.truth import Label
from annotation.labels.models import STANDING_ORDER, Revision, Status
from annotation.labels.reading import standing_shapes
from annotation.roads.models import FrameState, Survey

CHUNK = 500  # ids in one query


class LabelFacts(NamedTuple):
    revision_id: int
    is_whole: bool
    is_empty: bool
    blind: bool


@dataclass(frozen=True)
class Snapshot:
    """The arrays have one entry a frame, by rising id."""

    ids: NDArray[np.int64]
    scores: NDArray[np.float64]  # NaN where no model has scored the frame
    scorer_ids: NDArray[np.float64]
    opened: Mask  # it has a confirmed label for the whole frame
    damaged: Mask
    unseen: Mask  # a frame that is neither opened nor unseen is in review
    labels: dict[int, list[LabelFacts]]  # by frame id, oldest first
    distress: dict[int, set[int]]  # the distress classes in each damaged frame


def take_snapshot(survey: Survey) -> Snapshot:
    frames = survey.frames.annotate(in_review=Q(state=FrameState.IN_REVIEW))
    columns = ("pk", "prediction__distress", "prediction__scorer", "in_review")
    rows = list(frames.values_list(*columns))
    table = np.array(rows, dtype=np.float64).reshape(-1, len(columns))
    ids, scores, scorer_ids, in_review = table[table[:, 0].argsort()].T

    labels = defaultdict(list)
    confirmed = Revision.objects.filter(frame__survey=survey, status=Status.CONFIRMED)
    flagged = confirmed.annotate(whole=Q(region__isnull=True), empty=Q(shapes=[]))
    in_order = flagged.order_by(*STANDING_ORDER)
    for frame_id, *label in in_order.values_list("frame", "pk", "whole", "empty", "blind"):
        labels[frame_id].append(LabelFacts._make(label))
    finished = {pk: found for pk, found in labels.items() if any(x.is_whole for x in found)}
    distress = _distress(survey, finished)
    opened = np.isin(ids, list(finished))
    return Snapshot(
        ids=ids.astype(np.int64),
        scores=scores,
        scorer_ids=scorer_ids,
        opened=opened,
        damaged=np.isin(ids, list(distress)),
        unseen=~opened & (in_review == 0),
        labels=finished,
        distress=distress,
    )


def _distress(survey: Survey, labels: dict[int, list[LabelFacts]]) -> dict[int, set[int]]:
    """Shapes are read by revision id. They never change, so they fit the labels read before."""
    distress_ids = set(survey.project.classes.filter(is_distress=True).values_list("pk", flat=True))
    marked = [pk for pk, found in labels.items() if not all(label.is_empty for label in found)]
    by_frame = {}
    for start in range(0, len(marked), CHUNK):
        chunk = marked[start : start + CHUNK]
        ids = [label.revision_id for pk in chunk for label in labels[pk]]
        rows = Revision.objects.filter(pk__in=ids).values_list("pk", *Label._fields)
        contents = {row[0]: Label(*row[1:]) for row in rows}
        for pk in chunk:
            if found := distress_ids & _classes_in([contents[x.revision_id] for x in labels[pk]]):
                by_frame[pk] = found
    return by_frame


def _classes_in(history: list[Label]) -> set[int | None]:
    """Partial labels count too, unless a label of the whole frame came after them."""
    last_whole = max(index for index, label in enumerate(history) if label.region is None)
    added = [shape for partial in history[last_whole + 1 :] for shape in partial.shapes]
    return {shape["class_id"] for shape in [*standing_shapes(history), *added]}
