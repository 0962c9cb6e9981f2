"""The figures of the patch protocol, by name."""

from collections.abc import Sequence

from benchmarks.support.roads import CLASSES
from learning.engine.evaluation import sampled
from learning.engine.examples import Example, LabelClass
from learning.engine.metrics import counts_at, curve
from learning.engine.model import Model
from learning.engine.patches import Samples

Figures = dict[str, float]


def judged(
    title: str, model: Model, examples: Sequence[Example], classes: Sequence[LabelClass]
) -> Figures:
    """For any distress, and for each class that the frames show."""
    figures: Figures = {}
    thresholds: dict[str | None, float] = {each.name: each.threshold for each in model.card.classes}
    thresholds[None] = model.card.threshold
    for name, samples in sampled(model, examples, classes).items():
        if samples.is_distress.any():
            figures |= figures_of(f"{title}, {name}" if name else title, samples, thresholds[name])
    return figures


def before_and_after(
    first: Model, second: Model, old: Sequence[Example], new: Sequence[Example]
) -> Figures:
    """Peak F1 on the old road and on the new one, which `second` went on to learn."""
    return {
        f"continued, {road} road {moment}: peak F1": curve(
            *sampled(model, frames, CLASSES)[None]
        ).peak_f1.value
        for road, frames in [("old", old), ("new", new)]
        for moment, model in [("before", first), ("after", second)]
    }


def figures_of(title: str, samples: Samples, threshold: float) -> Figures:
    found = curve(*samples)
    return {
        f"{title}: peak F1": found.peak_f1.value,
        f"{title}: least BER": found.least_ber.value,
        f"{title}: AP": found.average_precision,
        f"{title}: F1 at own threshold": counts_at(*samples, threshold).f1,
    }
