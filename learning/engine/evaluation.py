import math
from collections.abc import Sequence

from fissura.progress import Progress, silent
from learning.engine.examples import Example, LabelClass
from learning.engine.inference import predict
from learning.engine.metrics import curve
from learning.engine.model import Model
from learning.engine.patches import Samples, joined, patch_samples
from learning.engine.prediction import Prediction


def sampled(
    model: Model,
    examples: Sequence[Example],
    classes: Sequence[LabelClass],
    progress: Progress = silent,
    most_pixels: float = math.inf,
) -> dict[str | None, Samples]:
    """The patches of all readable frames, for each class and under None for any distress."""
    frames = []
    results = predict(model, (example.picture for example in examples))
    for done, (example, result) in enumerate(zip(examples, results, strict=True)):
        progress(done, len(examples), "Checking the model")
        if isinstance(result, Prediction):
            frames.append(patch_samples(result, example, classes, model.card))
            if (most_pixels := most_pixels - result.width * result.height) <= 0:
                break
    names = [None, *(each.name for each in model.card.classes)]
    return {name: joined(frame[name] for frame in frames) for name in names}


def average_precision(
    model: Model, examples: Sequence[Example], classes: Sequence[LabelClass]
) -> float:
    """For distress of any class; 0 where the frames show none."""
    samples = sampled(model, examples, classes)[None]
    return curve(*samples).average_precision if samples.is_distress.any() else 0.0
