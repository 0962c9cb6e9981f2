"""The patch protocol: how a prediction and a label become scores that can be compared."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.truth import truth
from annotation.images.decode import Pixels
from learning.engine.card import Card
from learning.engine.examples import Example, LabelClass, parents_of
from learning.engine.grid import counts, windows
from learning.engine.prediction import Prediction
from learning.engine.summary import Floats

PATCH = 64
FEWEST_DISTRESS_PIXELS = 32  # a patch with fewer, but not none, is left out
TOP_SHARE = 8  # a patch's score is the mean of the highest eighth of its map


class Samples(NamedTuple):
    scores: Floats
    is_distress: Mask


def joined(parts: Iterable[Samples]) -> Samples:
    nothing = Samples(np.empty(0, np.float32), np.empty(0, np.bool_))
    scores, flags = zip(nothing, *parts, strict=True)
    return Samples(np.concatenate(scores), np.concatenate(flags))


def patch_samples(
    prediction: Prediction, example: Example, classes: Sequence[LabelClass], card: Card
) -> dict[str | None, Samples]:
    """A frame's patches for each of the model's classes, and under None for any distress."""
    rows = {each.name: index for index, each in enumerate(card.classes)}
    maps = {name: prediction.full_size(row) for name, row in [(None, None), *rows.items()]}
    parts: dict[str | None, list[Samples]] = {name: [] for name in maps}
    for window in windows(prediction.width // PATCH * PATCH, prediction.height // PATCH * PATCH):
        for name, (present, known) in answers(example, classes, window).items():
            if name in maps:
                parts[name].append(map_samples(maps[name][window.within(0, 0)], present, known))
    return {name: joined(found) for name, found in parts.items()}


def answers(
    example: Example, classes: Sequence[LabelClass], window: Window
) -> dict[str | None, tuple[Mask, Mask]]:
    present, known = truth(example.labels, [c.id for c in classes], window, parents_of(classes))
    if example.picture.region:
        known &= rasterise(example.picture.region, window)
    found: dict[str | None, tuple[Mask, Mask]] = {
        each.name: (present[index], known[index]) for index, each in enumerate(classes)
    }
    # A set labelled for cracks alone is judged on cracks alone.
    covered = {class_id for label in example.labels for class_id in label.class_ids}
    if judged := [i for i, each in enumerate(classes) if each.is_distress and each.id in covered]:
        found[None] = present[judged].max(axis=0), known[judged].max(axis=0)
    return found


def patch_scores(probability: Pixels) -> Floats:
    """Row × column: the score of each whole patch of a full-size map."""
    rows, columns = (side // PATCH for side in probability.shape)
    whole = probability[: rows * PATCH, : columns * PATCH]
    patches = whole.reshape(rows, PATCH, columns, PATCH).swapaxes(1, 2)
    # For bytes, the stable sort is a radix sort.
    ordered = np.sort(patches.reshape(rows, columns, PATCH**2), kind="stable")
    highest = ordered[..., -(PATCH**2 // TOP_SHARE) :]
    return np.asarray(highest.mean(axis=2, dtype=np.float32) / 255, dtype=np.float32)


def map_samples(probability: Pixels, present: Mask, known: Mask) -> Samples:
    damaged = counts(present, PATCH)
    is_clear = (damaged == 0) | (damaged >= FEWEST_DISTRESS_PIXELS)
    kept = is_clear & (counts(known, PATCH) == PATCH**2)
    return Samples(patch_scores(probability)[kept], damaged[kept] > 0)
