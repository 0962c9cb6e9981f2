"""What the engine is given: pictures to look at, their labels, and the classes of a project."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from annotation.geometry.shapes import Shape
from annotation.geometry.truth import LabelLike
from annotation.images.decode import Pixels
from fissura.errors import InputError

# Finer pixels than this show no more cracks, and would narrow what the network sees at once.
WORKING_MM_PER_PIXEL = 1.0
MOST_SHRINK = 8


class Picture(NamedTuple):
    load: Callable[[], Pixels]  # grey pixels; called in worker threads
    region: list[Shape] | None = None  # the region of interest; None is the whole frame
    mm_per_pixel: float | None = None

    @property
    def shrink(self) -> int:
        """How many frame pixels, each way, make one pixel of the network's input."""
        if not self.mm_per_pixel:
            return 1
        return min(max(round(WORKING_MM_PER_PIXEL / self.mm_per_pixel), 1), MOST_SHRINK)

    def read(self) -> Pixels:
        try:
            return self.load()
        except OSError as error:
            raise InputError(f"The image cannot be read: {error.strerror or error}.") from error


class Example(NamedTuple):
    picture: Picture
    labels: Sequence[LabelLike]  # oldest first


class LabelClass(NamedTuple):
    id: int
    name: str
    is_distress: bool = True
    parent_id: int | None = None


def parents_of(classes: Sequence[LabelClass]) -> dict[int, int]:
    return {each.id: each.parent_id for each in classes if each.parent_id is not None}


def shrunk(pixels: Pixels, factor: int) -> Pixels:
    """The mean of each square of `factor` pixels; those at the far edges are filled up first."""
    if factor == 1:
        return pixels
    whole = padded_to(pixels, factor)
    size = whole.shape[1] // factor, whole.shape[0] // factor
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_AREA), dtype=np.uint8)


def padded_to(pixels: Pixels, multiple: int, margin: int = 0) -> Pixels:
    """Mirror the far edges up to a multiple of the size, and all edges by a further margin."""
    below, right = (-side % multiple + margin for side in pixels.shape)
    if not (below or right):
        return pixels
    grown = cv2.copyMakeBorder(pixels, margin, below, margin, right, cv2.BORDER_REFLECT)
    return np.asarray(grown, dtype=np.uint8)
