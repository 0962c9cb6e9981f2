"""The frames that show best how two models differ, as JSON."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

import numpy as np
from django.db.models import QuerySet

from annotation.labels.blindness import held_blind
from annotation.roads.models import Frame
from fissura.progress import Progress
from learning.approval.measuring import Case, Contender, side_by_side
from learning.engine.patches import patch_scores
from learning.engine.prediction import Prediction
from learning.scoring.sweeps import unlabelled_frames
from learning.training.labels import shuffled

SHOWN = 5
SAMPLED = 120


def fixes_and_breaks(cases: Sequence[Case]) -> dict[str, Any]:
    ranked = sorted(cases, key=_errors_saved)
    return {
        "fixes": [_labelled(case) for case in ranked[::-1][:SHOWN] if _errors_saved(case) > 0],
        "breaks": [_labelled(case) for case in ranked[:SHOWN] if _errors_saved(case) < 0],
    }


def _errors(case: Case) -> list[int]:
    return [each.overall.misses + each.overall.false_alarms for each in case.readings]


def _errors_saved(case: Case) -> int:
    errors = _errors(case)
    return errors[-1] - errors[0]


def _labelled(case: Case) -> dict[str, Any]:
    return {
        "frame": case.frame.pk,
        "revisions": case.revision_ids,
        "shapes": [reading.shapes for reading in case.readings],
        "errors": _errors(case),
    }


def largest_differences(contenders: Sequence[Contender], progress: Progress) -> dict[str, Any]:
    """For want of labels: where the models differ most, or where a lone one finds most."""
    project = contenders[0].version.project
    frames = _sample(unlabelled_frames(project)) or _sample(project.frames.all())
    found = (
        (_differing_patches(contenders, predictions), frames[index].pk, predictions)
        for index, predictions in side_by_side(contenders, frames, progress)
    )
    shown = [
        {"frame": pk, "shapes": list(map(Contender.shapes, contenders, predictions))}
        for patches, pk, predictions in nlargest(SHOWN, found, key=lambda each: each[0])
        if patches
    ]
    return {"differences": shown}


def _sample(frames: QuerySet[Frame]) -> list[Frame]:
    return list(shuffled(frames.exclude(held_blind()))[:SAMPLED])


def _differing_patches(contenders: Sequence[Contender], predictions: Sequence[Prediction]) -> int:
    flagged = [
        patch_scores(prediction.full_size()) >= contender.model.card.threshold
        for contender, prediction in zip(contenders, predictions, strict=True)
    ]
    return int(np.logical_xor.reduce(flagged).sum())
