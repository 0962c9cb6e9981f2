"""Draws one lane of a section as SVG paths, so that the page and the printed report agree."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from annotation.classes.models import GridFeature, LabelClass
from annotation.geometry.masks import Mask
from annotation.statistics.figures import Kind
from annotation.statistics.grid.cells import Cells
from annotation.statistics.scale import STRIPS
from annotation.statistics.sections.comparing import Worsening
from annotation.statistics.sections.strip import Stop, spans

WIDTH = 1000  # every track is drawn WIDTH by 1, and the page stretches it
_THINNEST = 2.5
_LOWEST = 0.2
STATES = {
    "unlabelled": "Unlabelled",
    "cleared": "Cleared by the model",
    "in_review": "In review",
    "confirmed": "Confirmed, nothing to judge",
    "intact": "Confirmed intact",
    "damaged": "Confirmed damaged",
}


class Layer(NamedTuple):
    path: str
    tone: str = ""  # a style, or else:
    colour: str = ""


class Track(NamedTuple):
    title: str
    kind: str
    layers: list[Layer]
    colour: str = ""


class StripChart:
    def __init__(self, stops: Sequence[Stop], classes: list[LabelClass]) -> None:
        self.lane, self.has_stations = stops[0].lane, all(stop.has_station for stop in stops)
        self._stops, self._classes = stops, classes
        self._spans = dict(zip((stop.id for stop in stops), spans(stops), strict=True))
        self.start, self.end = stops[0].position, max(end for _, end in self._spans.values())
        self.tracks = [self._coverage("Frames", stops), *self._findings()]

    def add_grid(self, cells: Cells) -> None:
        marked = np.any([cells.marked(feature) for feature in GridFeature.values], axis=0)
        examined = np.any([cells.examined(feature) for feature in GridFeature.values], axis=0)
        layers = [
            Layer(self._cell_path(cells, examined), "examined"),
            Layer(self._cell_path(cells, marked), "damaged"),
        ]
        self.tracks.append(Track("Grid cells", "cells", layers))

    def add_prediction(self) -> None:
        scored = [(stop, stop.predicted) for stop in self._stops if stop.predicted is not None]
        if scored:
            layer = Layer(self._bars(scored), "predicted")
            self.tracks.append(Track("Predicted distress", "tall", [layer]))

    def add_comparison(self, title: str, other: Sequence[Stop], worse: list[Worsening]) -> None:
        self._spans.update(zip((stop.id for stop in other), spans(other), strict=True))
        self.tracks.append(self._coverage(title, other))
        layer = Layer(self._bars((place.now, 1) for place in worse), "worse")
        self.tracks.append(Track("Got worse", "band", [layer]))

    @property
    def ticks(self) -> list[tuple[str, str]]:
        if not self.has_stations:
            return []
        rough = (self.end - self.start) / 10
        power = 10 ** math.floor(math.log10(rough))
        step = max(1, next(power * n for n in (1, 2, 5, 10) if power * n >= rough))
        stations = range(math.ceil(self.start / step) * step, math.floor(self.end) + 1, step)
        return [(f"{self._x(station) / WIDTH:.2%}", f"{station:,} m") for station in stations]

    @property
    def legend(self) -> dict[str, str]:
        tones = {layer.tone for track in self.tracks for layer in track.layers}
        return {state: title for state, title in STATES.items() if state in tones}

    @property
    def frames(self) -> list[dict[str, Any]]:
        """What the page says about a frame under the pointer."""
        return [
            {
                "id": stop.id,
                "from": round(self._x(self._spans[stop.id][0]) / WIDTH, 5),
                "to": round(self._x(self._spans[stop.id][1]) / WIDTH, 5),
                "place": f"{stop.position:,.10g} m" if stop.has_station else f"Frame {stop.id}",
                "text": self._describe(stop),
            }
            for stop in self._stops
        ]

    def _describe(self, stop: Stop) -> str:
        text = STATES[stop.state]
        if stop.figures and (found := [c.name for c in self._classes if stop.of(Kind.FOUND, c.pk)]):
            text += f": {', '.join(found)}"
        return text if stop.predicted is None else f"{text}; predicted {stop.predicted:.0%}"

    def _coverage(self, title: str, stops: Sequence[Stop]) -> Track:
        paths = {state: self._bars((s, 1) for s in stops if s.state == state) for state in STATES}
        return Track(title, "band", [Layer(path, state) for state, path in paths.items() if path])

    def _findings(self) -> Iterable[Track]:
        labelled = [stop for stop in self._stops if stop.figures]
        for found in self._classes:
            shares = [(stop, share) for stop in labelled if (share := stop.share(found.pk))]
            if shares:
                most = max(share for _, share in shares)
                bars = ((stop, _LOWEST + (1 - _LOWEST) * share / most) for stop, share in shares)
                layer = Layer(self._bars(bars), colour=found.colour)
                yield Track(found.name, "bars", [layer], found.colour)

    def _bars(self, heights: Iterable[tuple[Stop, float]]) -> str:
        return "".join(self._box(*self._spans[stop.id], 1 - h, h) for stop, h in heights)

    def _cell_path(self, cells: Cells, chosen: Mask) -> str:
        first, boxes = cells.extent.start, []
        for strip in range(STRIPS):
            edges = np.flatnonzero(np.diff(chosen[:, strip], prepend=False, append=False)) + first
            for start, end in edges.reshape(-1, 2).tolist():
                if end > self.start and start < self.end:
                    boxes.append(self._box(start, end, strip / STRIPS, 1 / STRIPS))
        return "".join(boxes)

    def _box(self, start: float, end: float, top: float, height: float) -> str:
        width = max(self._x(end) - self._x(start), _THINNEST)
        left = min(self._x(start), WIDTH - _THINNEST)
        return f"M{left:.2f} {top:.3f}h{width:.2f}v{height:.3f}h-{width:.2f}z"

    def _x(self, position: float) -> float:
        return (position - self.start) / (self.end - self.start) * WIDTH
