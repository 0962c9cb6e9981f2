"""Repeating tiles with mean 0 and standard deviation 1, from which every surface is sampled."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]

CLOUD_TEXELS = 48  # the size of the largest blotches
STONE_TEXELS = 5


@cache
def clouds() -> Field:
    """Blotches with finer and finer detail."""
    size = 512
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size))
    spectrum = np.fft.rfft2(np.random.default_rng(1).normal(size=(size, size)))
    return _standardised(np.fft.irfft2(spectrum / (frequency**2 + CLOUD_TEXELS**-2) ** 0.9))


@cache
def stones() -> Field:
    """Aggregate: angular stones of mixed brightness in dark binder, lit from the top left."""
    rng = np.random.default_rng(2)
    size = 768
    background = (rng.random((size, size)) > STONE_TEXELS**-2).astype(np.uint8)
    distance, nearest = cv2.distanceTransformWithLabels(
        background, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    cell = nearest.astype(int)
    count = int(cell.max()) + 1
    radius = rng.uniform(0.2, 0.9, count) * STONE_TEXELS
    height = (radius[cell] - distance).clip(0, 1.5)
    brightness = rng.gamma(2.2, 0.3, count).clip(max=1.3)[cell]
    relief = height - np.roll(height, (1, 1), axis=(0, 1))
    surface = height * brightness + 0.3 * relief + rng.normal(0, 0.2, (size, size))
    return _standardised(cv2.GaussianBlur(surface, (0, 0), 0.6))


def _standardised(values: NDArray[np.generic]) -> Field:
    field = values.astype(np.float32)
    field -= field.mean()
    field /= field.std()
    return field
