"""A window onto an endless road. Places are in metres: across from the left, and along the road.

Everything is drawn as a function of its place, so overlapping windows show the same surface.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.synthetic import textures
from annotation.synthetic.textures import Field

Points = NDArray[np.float64]  # rows of (across, along)

WIDTH_M = 4.0
LANE_M = (0.25, 3.75)
WHEEL_TRACKS_M = (1.1, 2.9)
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Canvas:
    tone: Field  # brightness, 0 to 1
    warmth: Field  # positive is brownish, negative bluish
    mask: NDArray[np.uint8]
    scale: float  # pixels per metre
    left: int
    top: int  # rows count down the image and stations up, so station 0 is at row 0
    grain: int  # picks this road's part of each texture

    @classmethod
    def blank(cls, width: int, height: int, station: float, grain: int) -> "Canvas":
        scale = width / WIDTH_M
        tone, warmth = np.zeros((2, height, width), dtype=np.float32)
        mask = np.zeros((height, width), dtype=np.uint8)
        return cls(tone, warmth, mask, scale, 0, -round(station * scale) - height, grain)

    def across(self) -> Field:
        return (np.arange(self.tone.shape[1], dtype=np.float32) + self.left) / self.scale

    def along(self) -> Field:
        return (np.arange(self.tone.shape[0], dtype=np.float32)[:, None] + self.top) / -self.scale

    def around(self, points: Points, margin: float = 0.1) -> "Canvas | None":
        """The part of this canvas near the points, sharing its pixels; None if out of sight."""
        pixels, reach = self._pixels(points), margin * self.scale + 2
        left, top = (pixels.min(axis=0) - reach).astype(int).clip(min=0).tolist()
        right, bottom = (pixels.max(axis=0) + reach).astype(int).clip(min=0).tolist()
        box = np.s_[top:bottom, left:right]
        if not self.mask[box].size:
            return None
        layers = self.tone[box], self.warmth[box], self.mask[box]
        return Canvas(*layers, self.scale, self.left + left, self.top + top, self.grain)

    def moved(self, metres: float) -> "Canvas":
        """Draws everything further to the bottom right, which is where shadows fall."""
        pixels = max(1, round(metres * self.scale))
        return replace(self, left=self.left - pixels, top=self.top - pixels)

    def clouds(self, size: float, stretch: float = 1, variant: int = 0) -> Field:
        """Blotches about `size` metres wide and `stretch` times as long."""
        step = textures.CLOUD_TEXELS / (size * self.scale)
        return self._sample(textures.clouds(), step, step / stretch, variant)

    def stones(self, size: float) -> Field:
        step = min(textures.STONE_TEXELS / (size * self.scale), 2.3)  # or they blur into noise
        return self._sample(textures.stones(), step, step, 0)

    def fill(self, outline: Points) -> Field:
        """Coverage from 0 to 1."""
        ink = np.zeros_like(self.mask)
        cv2.fillPoly(ink, [self._fixed(outline)], 255, cv2.LINE_AA, _SUBPIXEL_BITS)
        return ink * np.float32(1 / 255)

    def stroke(self, lines: Iterable[tuple[Points, float]]) -> Field:
        """Coverage of lines with their widths. None is drawn thinner than a pixel."""
        ink = np.zeros_like(self.mask)
        for points, width in lines:
            pixels = max(1, round(width * self.scale))
            line = [self._fixed(points)]
            cv2.polylines(ink, line, False, 255, pixels, cv2.LINE_AA, _SUBPIXEL_BITS)
        return ink * np.float32(1 / 255)

    def blur(self, field: Field, metres: float) -> Field:
        size = 2 * round(metres * self.scale) + 1
        return np.asarray(cv2.blur(cv2.blur(field, (size, size)), (size, size)), dtype=np.float32)

    def cover(self, alpha: Field, tone: Field | float, warmth: Field | float = 0.0) -> None:
        self.tone[:] += alpha * (tone - self.tone)
        self.warmth[:] += alpha * (warmth - self.warmth)

    def brighten(self, share: Field) -> None:
        self.tone[:] *= 1 + share

    def _pixels(self, points: Points) -> Points:
        return np.asarray(points * (self.scale, -self.scale) - (self.left, self.top))

    def _fixed(self, points: Points) -> NDArray[np.int32]:
        return np.asarray(np.round(self._pixels(points) * 2**_SUBPIXEL_BITS), dtype=np.int32)

    def _sample(self, tile: Field, step_x: float, step_y: float, variant: int) -> Field:
        origin = np.random.default_rng([self.grain, variant]).uniform(0, len(tile), 2)
        x, y = (origin + np.array([self.left * step_x, self.top * step_y])) % len(tile)
        sampled = cv2.warpAffine(
            tile,
            np.array([[step_x, 0, x], [0, step_y, y]]),
            self.tone.shape[::-1],
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_WRAP,
        )
        return np.asarray(sampled, dtype=np.float32)


def ramp(values: Field, low: float, high: float) -> Field:
    """0 at `low`, 1 at `high`, and level beyond them."""
    return ((values - low) / (high - low)).clip(0, 1)
