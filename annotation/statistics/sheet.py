from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from annotation.statistics.figures import ENTRY, KIND_CODES, Key, Kind

Values = NDArray[np.float64]  # one for each row; NaN where there is no answer
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Sheet:
    """Many rows of figures, as a sparse matrix in which repeated entries add up."""

    size: int
    rows: Rows
    codes: NDArray[np.int32]
    values: Values
    # Where each code stands. Sheets that group the same entries differently share it.
    _places: dict[int, Rows] = field(default_factory=dict)

    @classmethod
    def unpack(cls, packed: Sequence[bytes], rows: Rows, size: int) -> Self:
        """`rows` says which row each of the packed figures belongs to."""
        entries = np.frombuffer(b"".join(packed), ENTRY)
        counts = np.fromiter(map(len, packed), np.intp, len(packed)) // ENTRY.itemsize
        return cls(size, rows.repeat(counts), entries["code"].copy(), entries["value"])

    def of(self, kind: Kind, subject: int = 0) -> Values:
        code = Key(kind, subject).code
        if code not in self._places:
            self._places[code] = np.flatnonzero(self.codes == code)
        chosen = self._places[code]
        return np.bincount(self.rows[chosen], self.values[chosen], self.size).astype(np.float64)

    def by_subject(self, kind: Kind) -> dict[int, float]:
        """Over all rows."""
        chosen = self._of_kind(kind)
        subjects, places = np.unique(self.codes[chosen] // KIND_CODES, return_inverse=True)
        sums = np.bincount(places, self.values[chosen])
        return dict(zip(subjects.tolist(), sums.tolist(), strict=True))

    def subjects(self, kind: Kind) -> Values:
        """How many different subjects each row has, such as people."""
        chosen = self._of_kind(kind)
        pairs = np.unique(self.rows[chosen] << 32 | self.codes[chosen])
        return np.bincount(pairs >> 32, minlength=self.size).astype(np.float64)

    def regroup(self, targets: Rows, size: int) -> "Sheet":
        """Add each row to its target row. A target of -1 leaves it out."""
        if (targets >= 0).all():
            return Sheet(size, targets.take(self.rows), self.codes, self.values, self._places)
        kept = np.flatnonzero((targets >= 0).take(self.rows))
        return Sheet(size, targets[self.rows[kept]], self.codes[kept], self.values[kept])

    def _of_kind(self, kind: Kind) -> Rows:
        return np.flatnonzero(self.codes & (KIND_CODES - 1) == kind)
