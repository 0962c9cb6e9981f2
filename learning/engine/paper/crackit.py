"""A detector after the five stages of CrackIT (Oliveira and Correia 2014). It learns no weights.

CrackIT's constants are not public, so they are tuned on training data.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from annotation.geometry.masks import Mask
from annotation.images.decode import Pixels
from learning.engine.paper.paint import paint_mask

Field = NDArray[np.float32]


class Parameters(NamedTuple):
    smoothing: float  # grey differences below this are smoothed away
    paint_contrast: float
    block: int
    least_spread: float  # calmer blocks hold no crack
    darkness: float  # in standard deviations of the block
    least_length: float
    least_elongation: float

    @classmethod
    def drawn(cls, rng: Generator) -> "Parameters":
        """A trial for the random search."""
        return cls(
            smoothing=rng.uniform(5, 60),
            paint_contrast=rng.uniform(1.2, 1.8),
            block=int(rng.choice([16, 24, 32, 48])),
            least_spread=rng.uniform(0, 0.06),
            darkness=rng.uniform(0.8, 2.5),
            least_length=rng.uniform(4, 30),
            least_elongation=rng.uniform(1, 6),
        )


def crack_strength(grey: Pixels, parameters: Parameters) -> Field:
    """How much darker than its block each crack pixel is; zero elsewhere."""
    smooth = np.asarray(cv2.bilateralFilter(grey, 5, parameters.smoothing, 2), dtype=np.uint8)
    road = ~paint_mask(smooth, parameters.paint_contrast)
    brightness = _block_mean(smooth.astype(np.float32), road, parameters.block)
    darkness = (1 - smooth / (brightness + 1e-3)) * road
    spread = np.sqrt(_block_mean(darkness**2, road, parameters.block))
    dark = (darkness > parameters.darkness * spread) & (spread > parameters.least_spread)
    return np.asarray(darkness * _long_and_thin(dark, parameters), dtype=np.float32)


def _block_mean(values: Field, road: Mask, block: int) -> Field:
    """Means over the road's pixels in each block, blended from block to block."""
    height, width = values.shape
    grid = (max(1, round(width / block)), max(1, round(height / block)))
    sums, shares = (
        cv2.resize(layer, grid, interpolation=cv2.INTER_AREA)
        for layer in (values * road, road.astype(np.float32))
    )
    return np.asarray(cv2.resize(sums / (shares + 1e-6), (width, height)), dtype=np.float32)


def _long_and_thin(dark: Mask, parameters: Parameters) -> Mask:
    _, component, stats, _ = cv2.connectedComponentsWithStats(dark.view(np.uint8))
    length = np.hypot(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT])
    elongation = length**2 / np.maximum(stats[:, cv2.CC_STAT_AREA], 1)
    kept = (length >= parameters.least_length) & (elongation >= parameters.least_elongation)
    kept[0] = False  # the background
    return np.asarray(kept[component])
