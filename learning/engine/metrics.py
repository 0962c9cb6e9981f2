"""How well scores tell distress from intact road. A score at the threshold counts as flagged."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Values = NDArray[np.float64]


class Counts(NamedTuple):
    """The four outcomes at one threshold. A rate that has nothing to count is 0."""

    hits: int
    false_alarms: int
    misses: int
    passes: int  # intact, and not flagged

    @property
    def precision(self) -> float:
        return float(_ratio(self.hits, self.hits + self.false_alarms))

    @property
    def recall(self) -> float:
        return float(_ratio(self.hits, self.hits + self.misses))

    @property
    def false_alarm_rate(self) -> float:
        return float(_ratio(self.false_alarms, self.false_alarms + self.passes))

    @property
    def f1(self) -> float:
        return float(f1_of(self.hits, self.false_alarms, self.misses))

    @property
    def ber(self) -> float:
        """The balanced error rate: the mean of the miss rate and the false-alarm rate."""
        return (1 - self.recall + self.false_alarm_rate) / 2


class Peak(NamedTuple):
    value: float
    threshold: float


class Curve(NamedTuple):
    """The outcomes at every distinct score, from the highest threshold to the lowest.

    The ROC curve is `recall` over `false_alarm_rate`; the other is `precision` over `recall`.
    """

    thresholds: Values
    hits: NDArray[np.int64]
    false_alarms: NDArray[np.int64]
    distress: int
    intact: int

    @property
    def precision(self) -> Values:
        return _ratio(self.hits, self.hits + self.false_alarms)

    @property
    def recall(self) -> Values:
        return _ratio(self.hits, self.distress)

    @property
    def false_alarm_rate(self) -> Values:
        return _ratio(self.false_alarms, self.intact)

    @property
    def peak_f1(self) -> Peak:
        f1 = f1_of(self.hits, self.false_alarms, self.distress - self.hits)
        return Peak(float(f1.max()), float(self.thresholds[f1.argmax()]))

    @property
    def least_ber(self) -> Peak:
        ber = (1 - self.recall + self.false_alarm_rate) / 2
        return Peak(float(ber.min()), float(self.thresholds[ber.argmin()]))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall, prepend=0) @ self.precision)


def counts_at(scores: ArrayLike, is_distress: ArrayLike, threshold: float) -> Counts:
    flagged, truth = np.asarray(scores) >= threshold, np.asarray(is_distress, dtype=bool)
    passes, misses, false_alarms, hits = np.bincount(2 * flagged + truth, minlength=4).tolist()
    return Counts(hits, false_alarms, misses, passes)


def curve(scores: ArrayLike, is_distress: ArrayLike) -> Curve:
    """Without any samples, the curve is a single point at which nothing is flagged."""
    truth = np.asarray(is_distress, dtype=bool)
    levels, level_of = np.unique(np.asarray(scores, dtype=np.float64), return_inverse=True)
    thresholds = levels[::-1] if len(levels) else np.ones(1)
    hits, false_alarms = (
        np.bincount(level_of[chosen], minlength=len(thresholds))[::-1].cumsum()
        for chosen in (truth, ~truth)
    )
    return Curve(thresholds, hits, false_alarms, int(hits[-1]), int(false_alarms[-1]))


def f1_of(hits: Any, false_alarms: Any, misses: Any) -> Values:
    """F1 from counts, given as numbers or as arrays."""
    return _ratio(2 * hits, 2 * hits + false_alarms + misses)


def _ratio(part: Any, whole: Any) -> Values:
    return np.asarray(part / np.maximum(whole, 1), dtype=np.float64)
