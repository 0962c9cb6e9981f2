from collections.abc import Sequence
from dataclasses import dataclass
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

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Self:
        entries = np.frombuffer(b"".join(packed), ENTRY)
        counts = np.fromiter(map(len, packed), np.intp, len(packed)) // ENTRY.itemsize
        rows = np.repeat(np.arange(len(packed)), counts)
        return cls(len(packed), rows, entries["code"].copy(), entries["value"].copy())

    def of(self, kind: Kind, subject: int = 0) -> Values:
        chosen = np.flatnonzero(self.codes == Key(kind, subject).code)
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
        rows = targets[self.rows]
        if (targets >= 0).all():
            return Sheet(size, rows, self.codes, self.values)
        kept = np.flatnonzero(rows >= 0)
        return Sheet(size, rows[kept], self.codes[kept], self.values[kept])

    def _of_kind(self, kind: Kind) -> Rows:
        return np.flatnonzero(self.codes & (KIND_CODES - 1) == kind)
