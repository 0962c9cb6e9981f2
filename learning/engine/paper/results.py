"""The paper's figures for one row: F1 and BER, each at its peak."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learning.engine.metrics import Curve, curve
from learning.engine.paper.patchsets import DISTRESS_SHARES, Patches
from learning.engine.paper.runs import ENOUGH_PATCHES, Run


class Result(NamedTuple):
    runs: Sequence[Run]  # one for each seed
    figures: dict[str, list[float]]  # by name, such as "test F1"; one value for each seed
    frames_per_second: float

    @property
    def undertrained(self) -> bool:
        return any(run.patches_seen < ENOUGH_PATCHES for run in self.runs)


def result_of(runs: Sequence[Run], patches: Patches, frames_per_second: float) -> Result:
    each = [_figures(run, patches) for run in runs]
    return Result(runs, {name: [f[name] for f in each] for name in each[0]}, frames_per_second)


def curve_of(run: Run, patches: Patches, split: str) -> Curve:
    scores = run.scores[split]
    return curve(scores, patches[split].labels[: len(scores)])


def threshold_of(run: Run, patches: Patches) -> float:
    """The operating point for overlays and false alarms, chosen without the test road."""
    return curve_of(run, patches, "validation").peak_f1.threshold


def _figures(run: Run, patches: Patches) -> dict[str, float]:
    figures = {}
    for split in DISTRESS_SHARES:
        outcomes = curve_of(run, patches, split)
        figures[f"{split} F1"] = outcomes.peak_f1.value
        figures[f"{split} BER"] = outcomes.least_ber.value
    if "paint" in patches:
        intact = run.scores["test"][patches["test"].labels == 0]
        for name, scores in (("alarms", intact), ("alarms on paint", run.scores["paint"])):
            figures[name] = float(np.mean(scores >= threshold_of(run, patches)))
    return figures
