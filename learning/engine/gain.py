"""Reading learning curves: quality against the number of labels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

FIRST_ROUND = 20


class Curves(NamedTuple):
    """A strategy beside random labelling."""

    strategy: str
    sizes: list[int]
    precisions: dict[str, list[list[float]]]  # for it and for "random": AP by seed and size

    def mean(self, strategy: str) -> list[float]:
        return [float(value) for value in np.mean(self.precisions[strategy], axis=0)]

    @property
    def labels_to_match_random(self) -> int | None:
        """With how many labels the strategy is as good as random labelling ever gets."""
        goal = max(self.mean("random"))
        needed = labels_needed(self.sizes, self.mean(self.strategy), goal)
        return math.ceil(needed) if needed and goal else None


def doubling(most: int) -> list[int]:
    """20, 40, 80 and so on, ending with `most`."""
    steps = math.ceil(math.log2(max(most / FIRST_ROUND, 1)))
    return [*(FIRST_ROUND * 2**step for step in range(steps)), most]


def labels_needed(sizes: Sequence[int], qualities: Sequence[float], goal: float) -> float | None:
    """Where a curve first reaches the goal, on straight lines between its points; None if never."""
    for index, (size, quality) in enumerate(zip(sizes, qualities, strict=True)):
        if quality >= goal:
            if index == 0:
                return size
            overshoot = (quality - goal) / (quality - qualities[index - 1])
            return size - overshoot * (size - sizes[index - 1])
    return None
