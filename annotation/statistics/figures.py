"""Figures that add up, from frames to sections to roads to the network."""

from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np


class Kind(IntEnum):
    """The numbers are stored, so new kinds go at the end."""

    FRAMES = auto()
    UNSCALED = auto()  # frames without a scale, whose marks have no area in square metres
    CONFIRMED = auto()
    IN_REVIEW = auto()
    INTACT = auto()
    DAMAGED = auto()
    # By class, from confirmed labels. A class includes its children.
    LOOKED_FOR = auto()
    FOUND = auto()
    MARKS = auto()
    PIXELS = auto()
    AREA = auto()  # square metres
    # About the frames that nobody has labelled.
    SCORED = auto()
    SCORED_BY = auto()  # by model number
    FLAGGED = auto()
    PREDICTABLE = auto()  # by class: frames scored by a model that can suggest it
    PREDICTED = auto()  # by class
    UNCERTAINTY = auto()
    # People's work.
    SUGGESTED = auto()
    ACCEPTED = auto()
    SECONDS = auto()
    ANSWERS_BY = auto()  # by user
    ANSWERS_ON = auto()  # by day, as its ordinal
    # By grid feature. The first two are in cells.
    EXAMINED = auto()
    AFFECTED = auto()
    LENGTH = auto()  # metres
    UNMEASURED = auto()  # cells with marks that have no length, such as boxes
    # Frames with a shape of distress, however few pixels it has. Inspection counts these as found.
    MARKED = auto()
    DAMAGED_IN_PART = auto()  # of the damaged frames, those that only partial labels cover


class Key(NamedTuple):
    kind: Kind
    subject: int = 0

    @property
    def code(self) -> int:
        return self.subject * KIND_CODES + self.kind

    @classmethod
    def from_code(cls, code: int) -> "Key":
        return cls(Kind(code % KIND_CODES), code // KIND_CODES)


KIND_CODES = 64
# Packed figures can be joined end to end, which is how 10,000 sections are added up at once.
ENTRY = np.dtype([("code", "<i4"), ("value", "<f8")])

Figures = defaultdict[Key, float]


def no_figures() -> Figures:
    return defaultdict(float)


def pack_figures(figures: Mapping[Key, float]) -> bytes:
    return np.array([(key.code, value) for key, value in figures.items() if value], ENTRY).tobytes()


def add_up(packed: bytes) -> bytes:
    """Packed figures with each key once."""
    entries = np.frombuffer(packed, ENTRY)
    codes, places = np.unique(entries["code"], return_inverse=True)
    sums = np.empty(len(codes), ENTRY)
    sums["code"], sums["value"] = codes, np.bincount(places, entries["value"], len(codes))
    return sums.tobytes()
