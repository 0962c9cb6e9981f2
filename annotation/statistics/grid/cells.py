"""A lane of a section as cells of one metre by a third of the lane."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotation.geometry.masks import Mask
from annotation.roads.models import Section
from annotation.statistics.class_tree import feature_number
from annotation.statistics.figures import Key, Kind
from annotation.statistics.models import Tally
from annotation.statistics.profiles import Amounts, Profile
from annotation.statistics.scale import STRIPS

LONGEST_M = 200_000
_HALF = 0.5 - 1e-6


class Extent(NamedTuple):
    """Whole metres. At an end that no admin has set, the odd centimetres join the last cell."""

    start: int
    end: int
    open_start: bool
    open_end: bool


def extent_of(section: Section, tallies: Sequence[Tally]) -> Extent | None:
    """None without stations, or with stations so far apart that they cannot be right."""
    spans = [(t.from_m, t.to_m) for t in tallies if t.from_m is not None and t.to_m is not None]
    if not spans:
        return None
    start = round(min(spans)[0]) if section.start_m is None else math.floor(section.start_m)
    last = max(end for _, end in spans)
    end = round(last) if section.end_m is None else math.ceil(section.end_m)
    extent = Extent(start, max(end, start + 1), section.start_m is None, section.end_m is None)
    return extent if end - start <= LONGEST_M else None


class Cells:
    def __init__(self, extent: Extent, tallies: Sequence[Tally]) -> None:
        self.extent = extent
        self._parts = [Profile.unpack(bytes(tally.cells)) for tally in tallies if tally.cells]

    def layer(self, kind: Kind, feature: str) -> Amounts:
        """Metre × strip, from the left of the lane."""
        start, end, open_start, open_end = self.extent
        code = Key(kind, feature_number(feature)).code
        amounts = np.zeros((end - start, STRIPS))
        for part in self._parts:
            if code in part.codes:
                metres = np.arange(part.start, part.end)
                inside = (metres >= start - open_start) & (metres < end + open_end)
                places = metres[inside].clip(start, end - 1) - start
                np.add.at(amounts, places, part.amounts[part.codes.index(code)][inside])
        return amounts

    def marked(self, feature: str) -> Mask:
        return self.layer(Kind.AFFECTED, feature) > 0

    def examined(self, feature: str) -> Mask:
        """A cell is examined once confirmed labels cover half of it."""
        return self.layer(Kind.EXAMINED, feature) >= _HALF
