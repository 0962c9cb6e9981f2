"""Whether one model's F1 is higher than another's by more than chance.

Neighbouring patches and frames are alike, so the unit is the stretch. If the two models were
equally good, swapping their results on any stretch would change nothing but luck. The test counts
how many such swaps give a gain as large as the real one, which is exact however few stretches
there are.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.engine.metrics import Counts, Values, f1_of

LEVEL = 0.05  # for each direction
FEWEST_STRETCHES = 5  # four can be swapped in only 16 ways, and 1 in 16 is above the level
# Two runs of one recipe really do differ, and enough labels would show it. This is twice the
# spread of that difference on dnit-df.
LEAST_GAIN = 0.035
GAIN_OF_INTEREST = 0.05
MOST_EXACT = 14
RANDOM_SWAPS = 10_000


class Paired(NamedTuple):
    gain: float  # the candidate's F1 less the baseline's, each over all stretches together
    chance: float  # of a difference as large, in this direction, between equal models
    noise: float  # the spread of the gain between equal models

    @property
    def is_better(self) -> bool:
        return self.chance <= LEVEL and self.gain >= LEAST_GAIN

    @property
    def is_worse(self) -> bool:
        return self.chance <= LEVEL and self.gain <= -LEAST_GAIN

    @property
    def is_same(self) -> bool:
        """The difference is small, and there are labels enough to have shown a large one."""
        return abs(self.gain) < LEAST_GAIN and 2 * self.noise < GAIN_OF_INTEREST


def paired_test(candidate: Sequence[Counts], baseline: Sequence[Counts]) -> Paired:
    """Each argument has one entry for each stretch."""
    new, old = np.array(candidate)[:, :3], np.array(baseline)[:, :3]
    moved = _swaps(len(new)) @ (old - new)
    gains = _f1(new.sum(axis=0) + moved) - _f1(old.sum(axis=0) - moved)
    gain = gains[0]
    chance = np.mean(np.sign(gain) * gains >= abs(gain) - 1e-12)
    return Paired(float(gain), float(chance), float(gains.std()))


def _swaps(stretches: int) -> NDArray[np.int64]:
    """Rows of 0 and 1. The first swaps nothing."""
    if stretches <= MOST_EXACT:
        return np.arange(2**stretches)[:, None] >> np.arange(stretches) & 1
    swaps = np.random.default_rng(0).integers(2, size=(RANDOM_SWAPS, stretches))
    swaps[0] = 0
    return swaps


def _f1(counts: NDArray[np.int64]) -> Values:
    return f1_of(*counts.T)
