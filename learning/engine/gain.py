"""Reading learning curves: quality against the number of labels."""

import math
from collections.abc import Sequence

FIRST_ROUND = 20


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
