"""A model's map as pictures to lay over the frame."""

from base64 import b64encode
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.geometry.shapes import Point
from annotation.workspace.disclosure import Opinion

_MOST_SPOTS = 5
_SPOT_RADIUS = 6  # in cells
_LEAST_DOUBT = 0.1

Plane = NDArray[np.float32]


@dataclass(frozen=True)
class Heat:
    cell: float
    probability: str
    uncertainty: str
    least_certain: list[Point]


def heat_of(opinion: Opinion) -> Heat:
    probabilities, cell = opinion.map
    doubt = (4 * probabilities * (1 - probabilities)).max(axis=0)
    return Heat(
        cell=cell,
        probability=_picture(probabilities.max(axis=0), cv2.COLORMAP_PLASMA),
        uncertainty=_picture(doubt, cv2.COLORMAP_VIRIDIS),
        least_certain=[[(x + 0.5) * cell, (y + 0.5) * cell] for x, y in _peaks(doubt)],
    )


def _picture(plane: Plane, colour_map: int) -> str:
    levels = np.rint(plane * 255).astype(np.uint8)
    opacity = np.rint(np.sqrt(plane) * 255).astype(np.uint8)
    _, png = cv2.imencode(".png", np.dstack([cv2.applyColorMap(levels, colour_map), opacity]))
    return f"data:image/png;base64,{b64encode(png.tobytes()).decode()}"


def _peaks(doubt: Plane) -> list[tuple[int, int]]:
    # Every sure finding has a thin rim of doubt. Blurring favours broad doubt over such rims.
    remaining = cv2.GaussianBlur(doubt, (3, 3), 0)
    peaks: list[tuple[int, int]] = []
    while len(peaks) < _MOST_SPOTS:
        _, highest, _, (x, y) = cv2.minMaxLoc(remaining)
        if highest < _LEAST_DOUBT:
            break
        peaks.append((x, y))
        cv2.circle(remaining, (x, y), _SPOT_RADIUS, (0,), cv2.FILLED)
    return peaks
