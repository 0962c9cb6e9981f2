"""A report's figures as JSON. Each list of sides has the candidate, then the active model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from annotation.roads.models import Frame
from learning.approval.evidence import FEWEST_PATCHES
from learning.approval.measuring import Case
from learning.approval.paired import GAIN_OF_INTEREST
from learning.engine.metrics import Counts, curve
from learning.engine.patches import joined

CURVE_POINTS = 80

Key = TypeVar("Key", bound=Hashable)


def figures_of(cases: Sequence[Case]) -> dict[str, Any]:
    sides = range(len(cases[0].readings))
    roads = grouped(cases, lambda frame: frame.section.road)
    return {
        "frames": len(cases),
        "stretches": len(grouped(cases, lambda frame: frame.stretch_id)),
        "overall": _row("Any distress", overall_counts(cases)),
        "classes": [_row(name, _class_counts(cases, name)) for name in _class_names(cases[0])],
        "roads": [_row(road.name, overall_counts(roads[road])) for road in sorted(roads, key=str)],
        "workload": [_workload(cases, side) for side in sides],
        "curves": [_curves(cases, side) for side in sides],
        "confusions": _confusions(cases),
    }


def grouped(cases: Iterable[Case], key: Callable[[Frame], Key]) -> dict[Key, list[Case]]:
    groups = defaultdict(list)
    for case in cases:
        groups[key(case.frame)].append(case)
    return groups


def overall_counts(cases: Sequence[Case]) -> list[Counts]:
    by_side = zip(*(case.readings for case in cases), strict=True)
    return [_total(reading.overall for reading in readings) for readings in by_side]


def _total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def _class_names(case: Case) -> list[str]:
    return list(dict.fromkeys(name for reading in case.readings for name in reading.by_class))


def _class_counts(cases: Sequence[Case], name: str) -> list[Counts]:
    """A model that does not know the class misses all of it."""
    totals = [
        _total(reading.by_class[name] for reading in readings)
        if name in readings[0].by_class
        else None
        for readings in zip(*(case.readings for case in cases), strict=True)
    ]
    known = next(filter(None, totals))
    nothing = Counts(0, 0, known.hits + known.misses, known.false_alarms + known.passes)
    return [total or nothing for total in totals]


def _row(name: str, sides: Sequence[Counts]) -> dict[str, Any]:
    patches = sides[0].hits + sides[0].misses
    if patches < FEWEST_PATCHES:
        return {"name": name, "patches": patches, "sides": [], "got_worse": False}
    return {
        "name": name,
        "patches": patches,
        "sides": [
            {"f1": c.f1, "ber": c.ber, "precision": c.precision, "recall": c.recall}
            | {"false_alarm_rate": c.false_alarm_rate}
            for c in sides
        ],
        "got_worse": sides[-1].f1 - sides[0].f1 >= GAIN_OF_INTEREST,
    }


def _workload(cases: Sequence[Case], side: int) -> dict[str, Any]:
    readings = [case.readings[side] for case in cases]
    damaged = [each for each in readings if each.samples.is_distress.any()]
    return {
        "frames_per_1000": round(1000 * sum(each.is_flagged for each in readings) / len(readings)),
        "damaged_frames": len(damaged),
        "missed_frames": sum(not each.is_flagged for each in damaged),
    }


def _curves(cases: Sequence[Case], side: int) -> dict[str, Any]:
    found = curve(*joined(case.readings[side].samples for case in cases))
    # Even steps along both curves, which move in recall or in false alarms by turns.
    along = found.recall + found.false_alarm_rate
    kept = np.unique(along.searchsorted(np.linspace(0, along[-1], CURVE_POINTS)))
    return {
        "recall": found.recall[kept].round(4).tolist(),
        "precision": found.precision[kept].round(4).tolist(),
        "false_alarm_rate": found.false_alarm_rate[kept].round(4).tolist(),
        "peak_f1": found.peak_f1.value,
        "least_ber": found.least_ber.value,
        "average_precision": found.average_precision,
    }


def _confusions(cases: Sequence[Case]) -> dict[str, Any]:
    total = sum((case.confusions for case in cases), Counter[tuple[str, str | None]]())
    said = list(cases[0].readings[0].by_class)
    labelled = sorted({name for name, _ in total}, key=lambda n: [*said, n].index(n))

    def cells(name: str) -> list[dict[str, Any]]:
        return [{"patches": total[name, each], "is_right": each == name} for each in [*said, None]]

    return {"said": said, "rows": [{"name": name, "cells": cells(name)} for name in labelled]}
