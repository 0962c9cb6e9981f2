"""Lays a frame's pixels out along the road, in metres and in the three strips of the lane."""

from itertools import pairwise

import numpy as np

from annotation.classes.models import GridFeature
from annotation.geometry.masks import Mask
from annotation.statistics.class_tree import ClassTree, feature_number
from annotation.statistics.counting.evidence import Evidence, Patch
from annotation.statistics.counting.lengths import centre_lines, slender_parts
from annotation.statistics.figures import Key, Kind
from annotation.statistics.profiles import STEPS_PER_METRE, Amounts, Profile
from annotation.statistics.scale import STRIPS, Scale

WITH_LENGTH = (GridFeature.RISS, GridFeature.ONA)
WIDEST_LINE_M = 0.25  # a wider mark outlines an area, and says nothing of the cracks' length


class Placer:
    def __init__(self, evidence: Evidence, scale: Scale, station_m: float) -> None:
        self._evidence, self._metres = evidence, scale.metres_per_pixel
        frame = evidence.frame
        self._edges = scale.strip_edges(frame.width)
        # Edges snap to whole steps, so that frames that only touch do not seem to overlap.
        self._start = round(station_m * STEPS_PER_METRE)
        end = round((station_m + frame.height * self._metres) * STEPS_PER_METRE)
        self._steps = max(end - self._start, 1)
        stations = station_m + (frame.height - 0.5 - np.arange(frame.height)) * self._metres
        steps = np.floor(stations * STEPS_PER_METRE).astype(np.intp) - self._start
        self._step_of_row = steps.clip(0, self._steps - 1)
        self._layers: dict[Key, Amounts] = {}

    def profile(self) -> Profile | None:
        if not self._layers:
            return None
        codes = [key.code for key in self._layers]
        return Profile(self._start, codes, np.stack(list(self._layers.values())))

    def add_area(self, class_id: int, patch: Patch) -> None:
        """A class's area counts inside the lane and outside it."""
        amounts = np.zeros((self._steps, STRIPS))
        amounts[:, 0] = self._by_step(patch.pixels, patch.window.top) * self._metres**2
        self._layers[Key(Kind.AREA, class_id)] = amounts

    def add_grid(self, tree: ClassTree) -> None:
        if not self._edges:
            return
        evidence = self._evidence
        examined_cells: dict[int, Amounts] = {}  # features mostly share one mask
        for feature in GridFeature.values:
            number = feature_number(feature)
            heads = [pk for pk, headed in tree.heads.items() if headed == feature]
            if (examined := evidence.examined(heads)) is not None:
                if id(examined) not in examined_cells:
                    examined_cells[id(examined)] = self._cells(Patch(evidence.frame, examined))
                self._layers[Key(Kind.EXAMINED, number)] = examined_cells[id(examined)]
            members = [pk for pk in evidence.drawn if tree.feature(pk) == feature]
            if patch := evidence.marked(members):
                self._layers[Key(Kind.AFFECTED, number)] = self._cells(patch)
                if feature in WITH_LENGTH:
                    self._add_length(number, patch, evidence.marked(members, boxes=False))

    def _add_length(self, number: int, marked: Patch, traced: Patch | None) -> None:
        unmeasured = marked.pixels.copy()
        if traced:
            window = traced.window
            slender = slender_parts(traced.pixels, WIDEST_LINE_M / self._metres)
            unmeasured[window.within(marked.window.left, marked.window.top)] &= ~slender
            x, y, pixels = centre_lines(slender).T
            strips = np.searchsorted(self._edges, x + window.left + 0.5, side="right") - 1
            steps = self._step_of_row[y.round().astype(np.intp) + window.top]
            in_lane = (strips >= 0) & (strips < STRIPS)
            lengths = np.zeros((self._steps, STRIPS))
            np.add.at(lengths, (steps[in_lane], strips[in_lane]), pixels[in_lane] * self._metres)
            self._layers[Key(Kind.LENGTH, number)] = lengths
        if unmeasured.any():
            cells = self._cells(Patch(marked.window, unmeasured))
            self._layers[Key(Kind.UNMEASURED, number)] = cells

    def _cells(self, patch: Patch) -> Amounts:
        """The patch's area, in cells of one metre by one strip."""
        window, strips = patch.window, []
        for left, right in pairwise(self._edges):
            inside = patch.pixels[:, max(left - window.left, 0) : max(right - window.left, 0)]
            strips.append(self._by_step(inside, window.top) * self._metres / max(right - left, 1))
        return np.column_stack(strips)

    def _by_step(self, pixels: Mask, top: int) -> Amounts:
        steps = self._step_of_row[top : top + len(pixels)]
        counts = pixels.view(np.uint8).sum(axis=1, dtype=np.uint32)
        return np.bincount(steps, counts, self._steps).astype(np.float64)
