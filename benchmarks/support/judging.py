"""The figures of the patch protocol, for a report."""

from collections.abc import Mapping
from typing import NamedTuple

from benchmarks.support.report import Report
from learning.engine.card import Card
from learning.engine.metrics import counts_at, curve
from learning.engine.patches import Samples


class Quality(NamedTuple):
    peak_f1: float
    least_ber: float
    average_precision: float
    own_f1: float  # at the threshold that the model chose beforehand


TITLES = ("peak F1", "least BER", "AP", "F1 at its own threshold")


def judged(samples: Mapping[str | None, Samples], card: Card) -> dict[str, Quality]:
    """For any distress, and for each class that the frames show."""
    thresholds = {None: card.threshold, **{each.name: each.threshold for each in card.classes}}
    return {
        name or "distress": _quality(found, thresholds[name])
        for name, found in samples.items()
        if found.is_distress.any()
    }


def _quality(samples: Samples, threshold: float) -> Quality:
    found = curve(*samples)
    own = counts_at(*samples, threshold).f1
    return Quality(found.peak_f1.value, found.least_ber.value, found.average_precision, own)


def report_quality(
    report: Report, title: str, samples: Mapping[str | None, Samples], card: Card
) -> None:
    for name, quality in judged(samples, card).items():
        for figure, value in zip(TITLES, quality, strict=True):
            report.figure(f"{title}, {name}: {figure}", value)
