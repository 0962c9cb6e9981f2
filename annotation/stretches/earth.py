"""Distances between GPS positions."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Position = tuple[float, float]  # latitude, longitude

EARTH_RADIUS_M = 6_371_000
_JITTER_M = 2.0  # a receiver that stands still wanders by about this much


def in_space(positions: Sequence[Position]) -> NDArray[np.float64]:
    """Metres from the Earth's centre: over short ways a straight line is the distance."""
    latitude, longitude = np.radians(np.array(positions, dtype=np.float64).reshape(-1, 2)).T
    ring = np.cos(latitude)
    axes = [ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)]
    return np.column_stack([axis * EARTH_RADIUS_M for axis in axes])


def distances_along(positions: Sequence[Position]) -> list[float]:
    """Metres travelled up to each position. Waiting at a red light adds none."""
    points = in_space(positions).tolist()
    distances, anchor, at_anchor, travelled = [], points[0], 0.0, 0.0
    for point in points:
        step = math.dist(anchor, point)
        travelled = max(travelled, at_anchor + step)
        if step >= _JITTER_M:
            anchor, at_anchor = point, travelled
        distances.append(round(travelled, 2))
    return distances
