"""Turns a probability map into shapes that a person can accept or correct."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.geometry.shapes import Shape
from annotation.predictions.maps import ProbabilityMap

MAX_PER_CLASS = 40
_SAMPLES_PER_CELL = 4  # outlines are traced on an interpolated map, so that they are not blocky
_SMALLEST_IN_CELLS = 0.75


def suggest(
    probability_map: ProbabilityMap,
    thresholds: dict[int, float | None],
    width: int,
    height: int,
) -> list[Shape]:
    """`thresholds` goes by class id, in the map's channel order; None suggests nothing."""
    scale = probability_map.cell / _SAMPLES_PER_CELL
    shapes: list[Shape] = []
    channels = zip(thresholds.items(), probability_map.probabilities, strict=True)
    for (class_id, threshold), channel in channels:
        if threshold is None or channel.max() < threshold:
            continue
        for outline in _outlines(channel, threshold):
            points = ((outline + 0.5) * scale).clip(0, (width, height)).round(1)
            if np.ptp(points, axis=0).all():
                shapes.append(
                    {
                        "kind": "polygon",
                        "class_id": class_id,
                        "points": points.tolist(),
                        "origin": "suggested",
                    }
                )
    return shapes


def _outlines(channel: NDArray[np.float32], threshold: float) -> list[NDArray[Any]]:
    fine = cv2.resize(channel, None, fx=_SAMPLES_PER_CELL, fy=_SAMPLES_PER_CELL)
    above = (fine >= threshold).view(np.uint8)
    contours, _ = cv2.findContours(above, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    smallest = _SMALLEST_IN_CELLS * _SAMPLES_PER_CELL**2
    largest = sorted(contours, key=cv2.contourArea, reverse=True)[:MAX_PER_CLASS]
    simplified = (cv2.approxPolyDP(c, 0.9, True) for c in largest if cv2.contourArea(c) >= smallest)
    return [outline[:, 0] for outline in simplified if len(outline) >= 3]
