"""Confirmed labels that a model contradicts: often a slip by the person who made them."""

from collections.abc import Mapping, Sequence

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from annotation.classes.lookup import parents_of
from annotation.labels.models import Revision, Status
from annotation.labels.reading import confirmed_labels
from annotation.predictions.models import Prediction, Scorer
from annotation.predictions.storing import load_map
from annotation.review.cells import in_cells, wholly_inside, widened
from annotation.review.models import Doubt, Review
from annotation.roads.models import FrameState
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project

LEAST_STRENGTH = 0.5
_CELLS_OF_A_FIND = 4  # fewer are a speck


def open_doubts(project: Project) -> QuerySet[Doubt]:
    """The active model's doubts, strongest first."""
    active = project.scorers.filter(is_active=True).values("pk")[:1]
    doubts = Doubt.objects.filter(scorer=active, revision__status=Status.CONFIRMED)
    return doubts.order_by("-strength")


def note_doubts(scorer: Scorer, frame_ids: Sequence[int]) -> None:
    """Compare these frames' labels with the predictions that this model has stored for them.

    Held-out frames are left alone: mending their labels on a model's word would flatter it.
    """
    predictions = scorer.predictions.filter(
        frame__in=frame_ids, frame__state=FrameState.CONFIRMED, frame__role=FrameRole.TRAIN
    ).select_related("frame__survey")
    labels = confirmed_labels(frame_ids)
    reviews = Review.objects.filter(revision__frame__in=frame_ids)
    reviewed = set(reviews.values_list("revision", flat=True))
    parents = parents_of(scorer.project.classes.all())
    found = (_doubt(scorer, p, labels[p.pk], parents) for p in predictions if labels[p.pk])
    doubts = [doubt for doubt in found if doubt and doubt.pk not in reviewed]
    with transaction.atomic():
        Doubt.objects.filter(revision__frame__in=frame_ids).delete()
        Doubt.objects.bulk_create(doubts, ignore_conflicts=True)


def _doubt(
    scorer: Scorer, prediction: Prediction, labels: Sequence[Revision], parents: Mapping[int, int]
) -> Doubt | None:
    whole = [label for label in labels if not label.is_partial]
    channels = [index for index, value in enumerate(scorer.thresholds) if value is not None]
    probability_map = load_map(prediction)
    if not (whole and channels and probability_map):
        return None
    frame, class_ids = prediction.frame, [scorer.class_ids[index] for index in channels]
    size, cell = (frame.width, frame.height), probability_map.cell
    cells = in_cells(labels, class_ids, size, cell, parents)
    rows, columns = np.minimum(cells.known.shape[1:], probability_map.probabilities.shape[1:])
    present, known = (layer[:, :rows, :columns] for layer in cells)

    # From -1, for "certainly not", over 0 at the model's threshold, to 1.
    levels = probability_map.probabilities[channels, :rows, :columns]
    belief = np.stack(
        [
            np.interp(level, [0, scorer.thresholds[index], 1], [-1, 0, 1])
            for index, level in zip(channels, levels, strict=True)
        ]
    )
    marked = widened(np.asarray(present.any(axis=0)))
    if region := frame.region_of_interest:  # the model has not looked anywhere else
        seen = wholly_inside(region, size, cell)[:rows, :columns]
        present, known = present & seen, known & seen
    elsewhere = np.where(known & ~marked, belief, 0).max(axis=0)
    missed = float(np.sort(elsewhere, axis=None)[-_CELLS_OF_A_FIND:].mean())
    unfounded = max((-belief[:, widened(c)].max() for c in present if c.any()), default=0.0)
    if max(missed, unfounded) < LEAST_STRENGTH:
        return None
    return Doubt(
        project_id=scorer.project_id,
        revision=whole[-1],
        scorer=scorer,
        strength=max(missed, unfounded),
        sees_more=bool(missed >= unfounded),
    )
