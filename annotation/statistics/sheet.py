"""Many rows of figures at once. Only the figures that are asked for are ever added up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from annotation.statistics.figures import ENTRY, KIND_CODES, Kind

Values = NDArray[np.float64]  # one for each row; NaN where there is no answer
Rows = NDArray[np.intp]
Picked = tuple[Rows, Rows, Values]  # each entry's tally, subject and value

LEFT_OUT = -1


class Entries:
    """The packed figures of many tallies, picked out kind by kind."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        entries = np.frombuffer(b"".join(packed), ENTRY)
        counts = np.fromiter(map(len, packed), np.intp, len(packed)) // ENTRY.itemsize
        self._tallies = np.arange(len(packed), dtype=np.int32).repeat(counts)
        self._codes, self._values = entries["code"], entries["value"]
        self._kinds = self._codes.astype(np.uint8) & (KIND_CODES - 1)
        self._picked: dict[tuple[Kind, int], Picked] = {}

    def of(self, kind: Kind, subject: int = 0) -> Picked:
        """Without a subject, those of every subject."""
        if (kind, subject) not in self._picked:
            self._picked[kind, subject] = self._pick(kind, subject)
        return self._picked[kind, subject]

    def _pick(self, kind: Kind, subject: int) -> Picked:
        if subject:
            tallies, subjects, values = self.of(kind)
            at = np.flatnonzero(subjects == subject)
            return tallies[at], subjects[at], values[at]
        at = np.flatnonzero(self._kinds == kind.value)
        subjects = (self._codes[at] // KIND_CODES).astype(np.intp)
        return self._tallies[at].astype(np.intp), subjects, self._values[at]


@dataclass(frozen=True)
class Sheet:
    entries: Entries
    rows: Rows  # the row that each tally adds to, or LEFT_OUT
    size: int
    _sums: dict[tuple[Kind, int], Values] = field(default_factory=dict)

    def of(self, kind: Kind, subject: int = 0) -> Values:
        if (kind, subject) not in self._sums:
            tallies, _, values = self.entries.of(kind, subject)
            sums = np.bincount(self.rows[tallies] - LEFT_OUT, values, self.size + 1)
            self._sums[kind, subject] = sums[1:].astype(np.float64)
        return self._sums[kind, subject]

    def by_subject(self, kind: Kind) -> dict[int, float]:
        """Over all rows."""
        _, subjects, values = self._kept(kind)
        lowest = int(subjects.min()) if len(subjects) else 0
        sums = np.bincount(subjects - lowest, values)
        return {lowest + int(place): float(sums[place]) for place in np.flatnonzero(sums)}

    def subjects(self, kind: Kind) -> Values:
        """How many different subjects each row has, such as people."""
        rows, subjects, _ = self._kept(kind)
        pairs = np.sort(rows << 32 | subjects)
        distinct = pairs[np.diff(pairs, prepend=-1) != 0]
        return np.bincount(distinct >> 32, minlength=self.size).astype(np.float64)

    def regroup(self, targets: Rows, size: int) -> "Sheet":
        """Add each row to its target row, unless that is LEFT_OUT."""
        return Sheet(self.entries, np.append(targets, LEFT_OUT)[self.rows], size)

    def _kept(self, kind: Kind) -> tuple[Rows, Rows, Values]:
        tallies, subjects, values = self.entries.of(kind)
        rows = self.rows[tallies]
        at = np.flatnonzero(rows != LEFT_OUT)
        return rows[at], subjects[at], values[at]
