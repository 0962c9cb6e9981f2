"""What a frame's labels say about each pixel: present, absent or unknown, class by class."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import Shape


class LabelLike(Protocol):
    @property
    def shapes(self) -> list[Shape]: ...
    @property
    def class_ids(self) -> list[int]: ...
    @property
    def region(self) -> list[Shape] | None: ...


class Label(NamedTuple):
    """One answer about a frame, outside the database. No shapes means intact."""

    shapes: list[Shape]
    class_ids: list[int]  # the classes that it speaks about
    region: list[Shape] | None = None  # the part of the frame that it speaks about; None is all


class Truth(NamedTuple):
    """Arrays of class × row × column. `present` is set only where `known` is."""

    present: Mask
    known: Mask


def truth(
    labels: Sequence[LabelLike],
    class_ids: Sequence[int],
    window: Window,
    parents: Mapping[int, int] | None = None,
) -> Truth:
    """Merge labels, oldest first: a later one decides wherever it covers a class.

    With `parents` (child id to parent id), a child's shapes count for its ancestors too.
    """
    present = np.zeros((len(class_ids), window.height, window.width), dtype=np.bool_)
    known = np.zeros_like(present)
    for label in labels:
        covered = ~rasterise((s for s in label.shapes if s["class_id"] is None), window)
        if label.region is not None:
            covered &= rasterise(label.region, window)
        for index, class_id in enumerate(class_ids):
            shapes = [s for s in label.shapes if is_kind_of(s["class_id"], class_id, parents or {})]
            if class_id in label.class_ids:
                present[index] &= ~covered
                known[index] |= covered
            if shapes:
                painted = rasterise(shapes, window) & covered
                present[index] |= painted
                known[index] |= painted
    return Truth(present, known)


def is_kind_of(class_id: int | None, ancestor: int, parents: Mapping[int, int]) -> bool:
    while class_id is not None and class_id != ancestor:
        class_id = parents.get(class_id)
    return class_id is not None
