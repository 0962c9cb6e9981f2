"""Curves and example overlays, from each row's first seed."""

from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from PIL import Image

from annotation.geometry.masks import Mask
from annotation.images.decode import Pixels
from learning.engine.paper.patchsets import UNKNOWN, Patches, PatchSet, centre
from learning.engine.paper.results import Result, curve_of, threshold_of
from learning.engine.paper.rows import ROWS
from learning.engine.patches import PATCH

# Each plot's axes: the curve's attribute, and its label.
_PLOTS = {
    "roc": (("false_alarm_rate", "False alarm rate"), ("recall", "Recall")),
    "precision-recall": (("recall", "Recall"), ("precision", "Precision")),
}
# By (flagged, distress): hits green, false alarms orange, misses magenta.
_COLOURS = {(True, 1): (0, 200, 120), (True, 0): (255, 160, 0), (False, 1): (230, 50, 200)}


def write_plots(results: Mapping[str, Result], patches: Patches, folder: Path) -> None:
    for name, axes in _PLOTS.items():
        _curves(results, patches, *axes).savefig(folder / f"{name}.png", dpi=130)
    (folder / "overlays").mkdir(exist_ok=True)
    for row, result in results.items():
        run = result.runs[0]
        for name in (name for name in patches if name.startswith("example")):
            flagged = run.scores[name] >= threshold_of(run, patches)
            picture = _overlay(patches[name], flagged.reshape(patches[name].labels.shape))
            Image.fromarray(picture).save(folder / "overlays" / f"{name}.{row}.jpg", quality=90)


def _curves(
    results: Mapping[str, Result], patches: Patches, x: tuple[str, str], y: tuple[str, str]
) -> Figure:
    figure = Figure(figsize=(13, 5), layout="constrained")
    for number, split in enumerate(("validation", "test"), start=1):
        panel = figure.add_subplot(1, 2, number, title=split.title(), xlabel=x[1], ylabel=y[1])
        panel.set(xlim=(0, 1), ylim=(0, 1.01))
        panel.grid(alpha=0.3)
        for row, result in results.items():
            outcomes = curve_of(result.runs[0], patches, split)
            panel.plot(
                getattr(outcomes, x[0]),
                getattr(outcomes, y[0]),
                color=colormaps["tab20"](list(ROWS).index(row)),
                label=ROWS[row].title + (" (undertrained)" if result.undertrained else ""),
            )
    figure.legend(*panel.get_legend_handles_labels(), loc="outside right upper")
    return figure


def _overlay(example: PatchSet, flagged: Mask) -> Pixels:
    rows, columns = flagged.shape
    tiles = centre(example.pixels, PATCH) // (1 + (example.labels == UNKNOWN))[..., None, None]
    grey = tiles.swapaxes(1, 2).reshape(rows * PATCH, columns * PATCH).astype(np.uint8)
    picture = np.dstack([grey] * 3)
    for row, column in np.ndindex(rows, columns):
        if colour := _COLOURS.get((bool(flagged[row, column]), int(example.labels[row, column]))):
            box = (column * PATCH + 1, row * PATCH + 1, PATCH - 2, PATCH - 2)
            cv2.rectangle(picture, box, colour, 2)
    return picture
