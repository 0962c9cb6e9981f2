"""Rank frames before there is a model.

The grain of sound asphalt is as often bright as dark, however coarse it is. Cracks and holes add
only dark detail, so they skew it.
"""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from learning.engine.examples import Picture, padded_to, shrunk
from learning.engine.grid import cells_in_region
from learning.engine.summary import Floats, Summary

CELL = 32
SCORE_CELLS = 4
MOST_PIXELS = 16_000_000
EVEN_ODDS = 0.02  # the skew at which a frame is about as likely damaged as not
QUANTILES = (0.1, 0.5, 0.9)


def summarise_without_model(picture: Picture) -> Summary:
    pixels = picture.read()
    height, width = pixels.shape
    shrink = max(picture.shrink, math.ceil(math.sqrt(pixels.size / MOST_PIXELS)))
    inside = cells_in_region(picture.region, width, height, CELL * shrink)
    measures = _measures(padded_to(shrunk(pixels, shrink), CELL).astype(np.float32))
    cells = measures[:, inside] if inside.any() else np.zeros((len(measures), 1), np.float32)
    skew = float(np.logaddexp(0, np.sort(cells[0])[-SCORE_CELLS:].mean() * 4 / EVEN_ODDS)) / 4
    score = skew / (1 + skew)
    embedding = np.quantile(cells[1:], QUANTILES, axis=1).ravel().astype(np.float32)
    return Summary(score, score, score, score, np.empty(0, np.float32), embedding)


def _measures(grey: Floats) -> Floats:
    """For each cell: the dark skew, then the strength of grain, detail and blotches as logs."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.7)
    near, far = cv2.blur(smooth, (5, 5)), cv2.blur(grey, (31, 31))
    grain, dark, blotches = (
        (a - b) / (far + 8) for a, b in [(grey, smooth), (near, smooth), (near, far)]
    )
    powers = [_cell_means(band * band) + 1e-4 for band in (grain, dark, blotches)]
    return np.stack([_cell_means(dark * dark * dark) / powers[1], *np.log(powers)])


def _cell_means(plane: NDArray[np.floating]) -> Floats:
    size = plane.shape[1] // CELL, plane.shape[0] // CELL
    return np.asarray(cv2.resize(plane, size, interpolation=cv2.INTER_AREA), dtype=np.float32)
