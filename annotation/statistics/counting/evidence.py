"""What a frame's confirmed labels show, as pixels. Only windows around marks are rasterised."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from annotation.geometry.masks import Mask
from annotation.geometry.raster import Window
from annotation.geometry.shapes import Shape, bounds
from annotation.geometry.truth import Label, LabelLike, truth


class Patch(NamedTuple):
    window: Window
    pixels: Mask


class Evidence:
    def __init__(self, labels: Sequence[LabelLike], width: int, height: int) -> None:
        self.frame = Window(0, 0, width, height)
        self._labels = labels
        self._examined: dict[tuple[int, ...], Mask | None] = {}
        self._marked: dict[tuple[frozenset[int], bool], Patch | None] = {}
        self.drawn = {pk for label in labels for s in label.shapes if (pk := s["class_id"])}
        self.covered = {pk for label in labels for pk in label.class_ids}

    def marked(self, class_ids: Collection[int], *, boxes: bool = True) -> Patch | None:
        """The pixels that show any of these classes; None if there are none."""
        shapes = (shape for label in self._labels for shape in label.shapes)
        boxes = boxes and any(s["kind"] == "box" and s["class_id"] in class_ids for s in shapes)
        key = frozenset(class_ids), boxes
        if key not in self._marked:  # a class, its grid feature and its lines are mostly the same
            self._marked[key] = self._rasterise(*key)
        return self._marked[key]

    def _rasterise(self, class_ids: Collection[int], boxes: bool) -> Patch | None:
        def counts(shape: Shape) -> bool:
            return shape["class_id"] in class_ids and (boxes or shape["kind"] != "box")

        labels = [
            Label(
                [shape for shape in label.shapes if shape["class_id"] is None or counts(shape)],
                label.class_ids,
                label.region,
            )
            for label in self._labels
        ]
        edges = np.array([bounds(s) for label in labels for s in label.shapes if counts(s)])
        window = len(edges) and self.frame.around(*edges.min(0)[:2], *edges.max(0)[2:])
        if not isinstance(window, Window):
            return None
        pixels = np.asarray(truth(labels, list(class_ids), window).present.any(axis=0))
        return Patch(window, pixels) if pixels.any() else None

    def examined(self, class_ids: Collection[int]) -> Mask | None:
        """Where someone looked for any of these classes; None if nowhere."""
        speaking = tuple(
            index
            for index, label in enumerate(self._labels)
            if any(pk in class_ids for pk in label.class_ids)
        )
        if speaking not in self._examined:
            self._examined[speaking] = self._covered_by([self._labels[i] for i in speaking])
        return self._examined[speaking]

    def _covered_by(self, labels: list[LabelLike]) -> Mask | None:
        outlines = [
            Label([s for s in label.shapes if s["class_id"] is None], [0], label.region)
            for label in labels
        ]
        if any(not outline.shapes and outline.region is None for outline in outlines):
            return np.broadcast_to(True, (self.frame.height, self.frame.width))
        if not outlines:
            return None
        known: Mask = truth(outlines, [0], self.frame).known[0]
        return known if known.any() else None
