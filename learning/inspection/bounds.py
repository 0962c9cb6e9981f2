"""What a random sample of the unseen frames proves about recall. All of it is exact."""

import math
from bisect import bisect_left
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaln

POWER = 0.8
ERROR_LEVEL = 0.05  # for all audits of a survey together
_SHARES = (0.8, 0.9, 0.999)  # of the level still unspent; the rest is kept for later audits
_MOST_EXCESS = 1.2


def most_damaged(unseen: int, size: int, hits: int, level: float) -> int:
    """The upper confidence bound on the damaged frames among `unseen`, the sample's included."""
    possible = range(hits, unseen - size + hits + 1)
    ruled_out = bisect_left(
        possible, True, key=lambda damaged: bool(_at_most(hits, unseen, damaged, size) <= level)
    )
    return possible[ruled_out - 1]


def least_recall(found: int, missed: int) -> float:
    return found / (found + missed) if missed else 1.0


def audit_size(found: int, unseen: int, expected: int, recall: float, level: float) -> int:
    """The smallest audit that proves `recall` four times in five, if `expected` frames are missed.

    It is `unseen` where no sample will do.
    """
    if least_recall(found, unseen) >= recall:
        return 0
    if least_recall(found, expected) < recall:
        return unseen
    # The chance of passing jumps up wherever one more hit becomes tolerable and falls in
    # between, so only those sizes need trying. Most audits tolerate few hits.
    sizes = np.zeros(1, int)
    for fewest, too_many in pairwise((0, 16, 64, 128, 192, 256)):
        hits = np.arange(fewest, too_many)
        passing = _sizes_that_pass(hits, found, unseen, recall, level)
        sizes = np.maximum.accumulate(passing.clip(min=sizes[-1]))
        powerful = _at_most(hits, unseen, min(expected, unseen), sizes) >= POWER
        if powerful.any():
            return int(sizes[powerful.argmax()])
    return unseen


def level_to_spend(found: int, unseen: int, expected: int, recall: float, unspent: float) -> float:
    """Sizes rise in jumps, so an audit takes more than its usual share where that avoids one."""
    limit = _MOST_EXCESS * audit_size(found, unseen, expected, recall, unspent)
    levels = [share * unspent for share in _SHARES]
    fitting = (x for x in levels if audit_size(found, unseen, expected, recall, x) <= limit)
    return next(fitting, levels[0])


def _sizes_that_pass(
    hits: NDArray[np.int_], found: int, unseen: int, recall: float, level: float
) -> NDArray[np.int_]:
    """For each number of hits, the smallest sample in which that many still prove the recall."""
    too_many = np.floor((found + hits) / recall - found + 1e-9).astype(int) + 1
    # By Chernoff's bound, a sample passes for certain once it can expect this many hits.
    odds = -math.log(level) if level > 0 else math.inf  # very many audits can use it all up
    enough = hits + odds + np.sqrt(odds * (odds + 2 * hits))
    low = np.minimum(hits, unseen)
    most = np.ceil(enough * np.maximum(unseen / too_many, 1))
    high: NDArray[np.int_] = np.minimum(most, unseen).astype(int)
    while (low < high).any():
        middle = (low + high) // 2
        chance = _at_most(hits, unseen, np.minimum(too_many, unseen), middle)
        passes = (chance <= level) | (too_many > unseen)
        low, high = (
            np.where(passes, low, np.minimum(middle + 1, high)),
            np.where(passes, middle, high),
        )
    return high


def _at_most(
    hits: ArrayLike, unseen: int, damaged: ArrayLike, size: ArrayLike
) -> NDArray[np.float64]:
    """The hypergeometric distribution function. SciPy's is too slow to plan with on a page."""
    most, marked, drawn = (np.asarray(value)[..., None] for value in (hits, damaged, size))
    counts = np.arange(most.max() + 1)
    table = _log_gammas((int(unseen) + 1).bit_length())

    def log_choose(n: ArrayLike, k: NDArray[np.int_]) -> NDArray[np.float64]:
        """Minus infinity unless `k` lies from 0 to `n`, as the table begins with infinity."""
        more = np.add(n, 1)
        return table[more] - table.take(k + 1, mode="clip") - table.take(more - k, mode="clip")

    ways = log_choose(marked, counts) + log_choose(unseen - marked, drawn - counts)
    chances = np.exp(ways - log_choose(unseen, drawn))
    return np.asarray(chances.sum(axis=-1, where=counts <= most))


@cache
def _log_gammas(bits: int) -> NDArray[np.float64]:
    return np.asarray(gammaln(np.arange(2**bits)))
