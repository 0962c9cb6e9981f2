"""Frames with their confirmed labels, and the FGSV grid laid over them."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from annotation.classes.models import GridFeature
from annotation.geometry.masks import Mask
from annotation.geometry.shapes import Shape
from annotation.labels.reading import confirmed_labels, visible_shapes
from annotation.roads.models import Frame
from annotation.statistics.grid.cells import Cells
from annotation.statistics.scale import scale_of


class GridCell(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    features: str


class Picture(NamedTuple):
    frame: Frame
    shapes: list[Shape]
    cells: list[GridCell]


def pictures(frame_ids: Sequence[int], grids: Mapping[str, Cells]) -> dict[int, Picture]:
    """`grids` goes by lane, and is that of the frames' survey."""
    labels = confirmed_labels(frame_ids)
    marked = {
        lane: np.stack([cells.marked(feature) for feature in GridFeature.values])
        for lane, cells in grids.items()
    }
    result = {}
    for frame in Frame.objects.filter(pk__in=frame_ids).select_related("survey"):
        shapes = visible_shapes(labels[frame.pk])
        grid = grids.get(frame.lane)
        cells = _cells_over(frame, grid.extent.start, marked[frame.lane]) if grid else []
        result[frame.pk] = Picture(frame, [s for s in shapes if s["class_id"]], cells)
    return result


def _cells_over(frame: Frame, first_metre: int, marked: Mask) -> list[GridCell]:
    scale, station = scale_of(frame.survey), frame.station_m
    if scale is None or station is None:
        return []

    def row(metre: int) -> int:
        return round(max(frame.height - (metre - station) / scale.metres_per_pixel, 0))

    reach = math.ceil(station + frame.height * scale.metres_per_pixel)
    metres = range(max(math.floor(station), first_metre), min(reach, first_metre + marked.shape[1]))
    names = np.array(GridFeature.values)
    return [
        GridCell(
            x=left,
            y=row(metre + 1),
            width=right - left,
            height=row(metre) - row(metre + 1),
            features=" ".join(names[marked[:, metre - first_metre, strip]]),
        )
        for metre in metres
        for strip, (left, right) in enumerate(pairwise(scale.strip_edges(frame.width)))
    ]
