"""Choose the thresholds at which a model's probabilities count as distress."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fissura.progress import Progress
from learning.engine.evaluation import sampled
from learning.engine.examples import Example, LabelClass
from learning.engine.model import Model
from learning.engine.patches import Samples, joined

FEWEST_PATCHES = 30  # of distress, and as many intact
MOST_TRAINED_FRAMES = 60
MOST_PIXELS = 200_000_000  # so that line scans take no longer than photos
CANDIDATES = np.linspace(0.05, 0.95, 91)
PLATEAU = 0.02


def with_thresholds(
    model: Model,
    held_out: Sequence[Example],
    trained: Sequence[Example],
    classes: Sequence[LabelClass],
    progress: Progress,
) -> Model:
    """Held-out frames decide. Where they show too little of a class, trained frames help out."""
    samples = sampled(model, held_out, classes, progress, MOST_PIXELS)
    calibrated = _is_enough(samples[None])
    if lacking := [name for name, found in samples.items() if not _is_enough(found)]:
        more = sampled(model, trained[:MOST_TRAINED_FRAMES], classes, progress, MOST_PIXELS)
        samples |= {name: joined([samples[name], more[name]]) for name in lacking}
    own = [c._replace(threshold=_best(samples[c.name], c.threshold)) for c in model.card.classes]
    overall = _best(samples[None], model.card.threshold)
    card = replace(model.card, classes=tuple(own), threshold=overall, calibrated=calibrated)
    return Model(card, model.network)


def _is_enough(samples: Samples) -> bool:
    return bool(np.bincount(samples.is_distress, minlength=2).min() >= FEWEST_PATCHES)


def _best(samples: Samples, otherwise: float) -> float:
    """Low in the range where F1 is near its peak, since a model is less sure on other roads."""
    flagged = samples.scores >= CANDIDATES[:, None]
    hits = flagged[:, samples.is_distress].sum(axis=1)
    if not hits.any() or samples.is_distress.all():
        return otherwise
    f1 = 2 * hits / (flagged.sum(axis=1) + samples.is_distress.sum())
    return round(float(np.quantile(CANDIDATES[f1 >= f1.max() - PLATEAU], 0.25)), 3)
