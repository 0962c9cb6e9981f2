"""How much damage the unseen frames hold, judged by how the finds have thinned out.

The model's probabilities are not trusted on a new road; only their order is. The estimate guides
planning, and no certified figure rests on it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

from annotation.statistics.census import Finding

INTACT, DAMAGED, UNSEEN = Finding.INTACT.value, Finding.DAMAGED.value, Finding.UNSEEN.value
States = NDArray[np.int8]  # one for each frame of a survey, the likeliest distress first

FEWEST_OPENED = 20
_THINNED_OUT = 0.25

# The log odds of damage fall along a line in the log of a frame's rank. These lines are weighed.
_ODDS, _STEEPNESS = np.mgrid[-12:3:126j, 0:1:40j].reshape(2, -1, 1)
_SLOPES = -10 * _STEEPNESS**2  # gentle slopes are the more usual
_BINS = 120
_CAUTION = 0.75  # how far from the estimate towards its upper end an audit is sized
_HEAD = 0.8  # the first finds come thick and fast, and say little about the tail


class Estimate(NamedTuple):
    left: float  # damaged frames among the unseen ones
    low: float  # with `high`, how far the data leave the line open; its shape may be wrong too
    high: float
    unseen_by_rank: NDArray[np.int_]  # running totals down the order, for looking ahead
    left_by_rank: NDArray[np.float64]

    def left_after(self, frames: int) -> int:
        """What to size an audit for after so many more frames. Too small an audit is wasted."""
        caution = (self.high / self.left) ** _CAUTION if self.left else 1
        return round(float((self.left - self.found_in(frames)) * caution))

    def found_in(self, frames: int) -> float:
        """The damaged frames to expect among the next unseen ones."""
        return float(np.interp(frames, self.unseen_by_rank, self.left_by_rank))


def estimate(states: States) -> Estimate | None:
    """None until the finds have begun to thin out."""
    opened = states[states != UNSEEN]
    last_fifth = opened[len(opened) * 4 // 5 :]
    if len(opened) < FEWEST_OPENED or np.mean(last_fifth == DAMAGED) > _THINNED_OUT:
        return None
    edges = np.unique(np.geomspace(1, len(states) + 1, _BINS).round().astype(int))
    intact, damaged, unseen = (
        np.add.reduceat(states == state, edges[:-1] - 1, dtype=int)
        for state in (INTACT, DAMAGED, UNSEEN)
    )
    ranks = np.log(edges[:-1] * edges[1:]) / 2
    tail = damaged.cumsum() >= damaged.sum() * _HEAD
    ranks -= np.average(ranks, weights=(intact + damaged) * tail)
    logits = _ODDS + _SLOPES * ranks[tail]
    fit = log_expit(logits) @ (damaged + intact)[tail] - logits @ intact[tail]
    weights = np.exp(fit - fit.max())
    likely = weights > 1e-4
    expected, weights = expit(_ODDS[likely] + _SLOPES[likely] * ranks) * unseen, weights[likely]
    low, left, high = np.quantile(
        expected.sum(axis=1), (0.1, 0.5, 0.9), weights=weights, method="inverted_cdf"
    )
    running = np.append(0, (weights @ expected).cumsum())
    shares = running / running[-1] if running[-1] else running
    return Estimate(left, low, high, np.append(0, unseen.cumsum()), left * shares)
