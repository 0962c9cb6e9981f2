"""A survey's frames and confirmed labels at one moment, read from the labels themselves.

A closing rests on this and not on the tallies, since its record names each frame's revisions.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from django.db.models import Q

from annotation.geometry.truth import Label
from annotation.labels.models import STANDING_ORDER, Revision, Status
from annotation.labels.reading import classes_shown
from annotation.roads.models import FrameState, Survey
from annotation.statistics.census import Census, Finding, pack_ids
from annotation.statistics.class_tree import ClassTree

CHUNK = 500  # ids in one query


class LabelFacts(NamedTuple):
    revision_id: int
    is_whole: bool
    is_empty: bool
    blind: bool


class Snapshot(NamedTuple):
    census: Census
    labels: dict[int, list[LabelFacts]]  # of each opened frame, oldest first
    distress: dict[int, set[int]]  # the distress classes in each damaged frame


def take_snapshot(survey: Survey) -> Snapshot:
    frames = survey.frames.annotate(in_review=Q(state=FrameState.IN_REVIEW))
    rows = list(frames.values_list("pk", "prediction__distress", "in_review"))
    table = np.array(rows, dtype=np.float64).reshape(-1, 3)
    ids, scores, in_review = table[table[:, 0].argsort()].T

    labels = _labels_of_opened(survey)
    distress = _distress(survey, labels)
    findings = np.select(
        [np.isin(ids, list(distress)), np.isin(ids, list(labels)), in_review == 1],
        [Finding.DAMAGED, Finding.INTACT, Finding.IN_REVIEW],
        Finding.UNSEEN,
    )
    census = Census(scores.astype(np.float32), findings.astype(np.uint8), pack_ids(ids))
    return Snapshot(census, labels, distress)


def _labels_of_opened(survey: Survey) -> dict[int, list[LabelFacts]]:
    labels = defaultdict(list)
    confirmed = Revision.objects.filter(frame__survey=survey, status=Status.CONFIRMED)
    flagged = confirmed.annotate(whole=Q(region__isnull=True), empty=Q(shapes=[]))
    in_order = flagged.order_by(*STANDING_ORDER)
    for frame_id, *label in in_order.values_list("frame", "pk", "whole", "empty", "blind"):
        labels[frame_id].append(LabelFacts._make(label))
    return {pk: found for pk, found in labels.items() if any(x.is_whole for x in found)}


def _distress(survey: Survey, labels: dict[int, list[LabelFacts]]) -> dict[int, set[int]]:
    """Shapes are read by revision id. They never change, so they fit the labels read before."""
    distress_ids = ClassTree(survey.project.classes.all()).distress
    marked = [pk for pk, found in labels.items() if not all(label.is_empty for label in found)]
    by_frame = {}
    for start in range(0, len(marked), CHUNK):
        chunk = marked[start : start + CHUNK]
        ids = [label.revision_id for pk in chunk for label in labels[pk]]
        rows = Revision.objects.filter(pk__in=ids).values_list("pk", *Label._fields)
        contents = {row[0]: Label(*row[1:]) for row in rows}
        for pk in chunk:
            if found := distress_ids & classes_shown([contents[x.revision_id] for x in labels[pk]]):
                by_frame[pk] = found
    return by_frame
