"""Grades from 1 (best) to 5, by the limits that the project's admin has entered."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from annotation.classes.models import GridFeature
from annotation.statistics.models import GradingProfile
from fissura.accounts.models import Project
from fissura.errors import InputError

ANCHORS = {"target": 1.5, "warning": 3.5, "threshold": 4.5}
_BAND_ENDS = (1.5, 2.5, 3.5, 4.5)
# Made up, to show grades on synthetic surveys. They come from no standard.
_EXAMPLE_LIMITS = {
    "RISS": [1, 10, 20],
    "EFLI": [1, 10, 20],
    "AFLI": [1, 10, 20],
    "AUS": [0.5, 2, 4],
    "BIN": [2, 10, 20],
    "ONA": [2, 15, 30],
}


def profile_of(project: Project) -> GradingProfile:
    """Unsaved until an admin enters one. It has example limits only while no road is real."""
    if entered := GradingProfile.objects.filter(project=project).first():
        return entered
    is_demo = set(project.surveys.values_list("synthetic", flat=True)) == {True}
    return GradingProfile(project=project, limits=_EXAMPLE_LIMITS if is_demo else {})


def save_profile(
    project: Project, length_m: int, limits: Mapping[str, Sequence[float | None]]
) -> GradingProfile:
    """Limits are in per cent of cells, and for ONA in metres per 100 m."""
    given = {feature: list(row) for feature, row in limits.items() if set(row) - {None}}
    for feature, row in given.items():
        if feature not in GridFeature.values:
            raise InputError(f"“{feature}” is not one of {', '.join(GridFeature.values)}.")
        values = [value for value in row if value is not None]
        if len(values) != len(ANCHORS):
            raise InputError(f"{feature} needs all three limits, or none.")
        if not all(low < high for low, high in pairwise([0, *values])):
            raise InputError(f"{feature}’s limits must be above 0 and rise from left to right.")
        if feature != GridFeature.ONA and values[-1] > 100:
            raise InputError(f"{feature}’s limits are in per cent, so none can be above 100.")
    changes = {"length_m": length_m, "limits": given}
    return GradingProfile.objects.update_or_create(project=project, defaults=changes)[0]


def grade(value: float, limits: Sequence[float]) -> float:
    """Straight lines join the limits. Beyond the threshold, the last one runs on to 5."""
    _, warning, threshold = limits
    worst = threshold + (threshold - warning) / 2
    return round(float(np.interp(value, [0, *limits, worst], [1, *ANCHORS.values(), 5])), 2)


def band(value: float) -> int:
    """Which of the five customary colours a grade takes."""
    return 1 + sum(value >= end for end in _BAND_ENDS)
