"""Runs a candidate and the active model on the same frames."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from annotation.geometry.shapes import Shape
from annotation.predictions.maps import ProbabilityMap
from annotation.predictions.suggestions import suggest
from annotation.roads.models import Frame
from fissura.progress import Progress
from learning.engine.examples import Example, LabelClass
from learning.engine.grid import counts, windows
from learning.engine.inference import predict
from learning.engine.metrics import Counts, counts_at
from learning.engine.model import Model
from learning.engine.patches import (
    FEWEST_DISTRESS_PIXELS,
    PATCH,
    Samples,
    answers,
    patch_samples,
    patch_scores,
)
from learning.engine.prediction import Prediction
from learning.engine.summary import Floats
from learning.training.examples import Examples, picture_of
from learning.versions.models import Version


class Contender(NamedTuple):
    version: Version
    model: Model

    def shapes(self, prediction: Prediction) -> list[Shape]:
        thresholds = dict(zip(self.version.class_ids, self.version.thresholds, strict=True))
        probabilities = ProbabilityMap(prediction.maps, prediction.cell)
        return suggest(probabilities, thresholds, prediction.width, prediction.height)


class Reading(NamedTuple):
    """One model on one labelled frame."""

    samples: Samples  # for distress of any class
    overall: Counts
    by_class: dict[str, Counts]
    is_flagged: bool
    shapes: list[Shape]


class Case(NamedTuple):
    frame: Frame
    revision_ids: list[int]
    readings: list[Reading]  # the candidate's, then the active model's if there is one
    confusions: Counter[tuple[str, str | None]]  # the label's class, then the candidate's


def side_by_side(
    contenders: Sequence[Contender], frames: Sequence[Frame], progress: Progress
) -> Iterator[tuple[int, list[Prediction]]]:
    """Each readable frame's index, with every contender's prediction."""
    streams = [predict(each.model, map(picture_of, frames)) for each in contenders]
    for index, results in enumerate(zip(*streams, strict=True)):
        progress(index, len(frames), "Comparing the models")
        predictions = [result for result in results if isinstance(result, Prediction)]
        if len(predictions) == len(contenders):
            yield index, predictions


def measure(
    contenders: Sequence[Contender],
    examples: Examples,
    classes: Sequence[LabelClass],
    progress: Progress,
) -> list[Case]:
    cases = []
    for index, predictions in side_by_side(contenders, examples.frames, progress):
        example, revision_ids = examples.with_revision_ids(index)
        readings = [
            _read(contender, prediction, example, classes)
            for contender, prediction in zip(contenders, predictions, strict=True)
        ]
        if len(readings[0].samples.scores):
            confusions = _confusions(contenders[0].model, predictions[0], example, classes)
            cases.append(Case(examples.frames[index], revision_ids, readings, confusions))
    return cases


def _read(
    contender: Contender, prediction: Prediction, example: Example, classes: Sequence[LabelClass]
) -> Reading:
    card = contender.model.card
    samples = patch_samples(prediction, example, classes, card)
    return Reading(
        samples[None],
        counts_at(*samples[None], card.threshold),
        {each.name: counts_at(*samples[each.name], each.threshold) for each in card.classes},
        prediction.summary.score >= card.threshold,
        contender.shapes(prediction),
    )


def _confusions(
    model: Model, prediction: Prediction, example: Example, classes: Sequence[LabelClass]
) -> Counter[tuple[str, str | None]]:
    names = [each.name for each in model.card.classes]
    thresholds = np.array([each.threshold for each in model.card.classes], np.float32)
    maps = [prediction.full_size(index) for index in range(len(names))]
    found = Counter[tuple[str, str | None]]()
    for window in windows(prediction.width // PATCH * PATCH, prediction.height // PATCH * PATCH):
        excess = np.stack([patch_scores(each[window.within(0, 0)]) for each in maps])
        excess -= thresholds[:, None, None]
        for name, (present, known) in answers(example, classes, window).items():
            if name is not None:
                damaged = counts(present, PATCH) >= FEWEST_DISTRESS_PIXELS
                patches = excess[:, damaged & (counts(known, PATCH) == PATCH**2)].T
                found.update((name, _taken_for(name, names, patch)) for patch in patches)
    return found


def _taken_for(label: str, names: list[str], excess: Floats) -> str | None:
    """The label's class if that passes its threshold, else the one that passes by most."""
    if label in names and excess[names.index(label)] >= 0:
        return label
    return names[excess.argmax()] if excess.max() >= 0 else None
