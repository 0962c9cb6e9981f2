"""The FGSV features for each evaluation length of a lane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.classes.models import GridFeature
from annotation.statistics.figures import Kind
from annotation.statistics.grid.cells import Cells
from annotation.statistics.grid.grading import grade
from annotation.statistics.models import GradingProfile
from annotation.statistics.scale import STRIPS

_BY_TRUE_AREA = (GridFeature.EFLI, GridFeature.AFLI)


class Finding(NamedTuple):
    """Unless it is complete, value and grade are the least that they can be."""

    value: float | None  # a share of all cells, or metres; None if nobody has looked
    examined: float  # the share of cells that confirmed labels cover
    complete: bool
    grade: float | None = None


class Evaluation(NamedTuple):
    from_m: int
    to_m: int
    features: dict[str, Finding]
    crack_length: Finding

    @property
    def grade(self) -> Finding:
        """The worst of the features' grades."""
        graded = [found for found in self.features.values() if found.grade is not None]
        worst = max((found.grade or 0 for found in graded), default=None)
        examined = min((found.examined for found in graded), default=0)
        return Finding(worst, examined, all(found.complete for found in graded), worst)


def evaluate(cells: Cells, profile: GradingProfile, length_m: int) -> list[Evaluation]:
    """A shorter last length divides by its own number of cells."""
    start, end = cells.extent[:2]
    firsts = np.arange(0, end - start, length_m)
    metres = np.diff(firsts, append=end - start)

    def sums(layer: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.add.reduceat(layer.astype(np.float64).sum(axis=1), firsts)

    def findings(feature: str, in_metres: bool) -> list[Finding]:
        marked = sums(cells.marked(feature))
        examined = sums(cells.examined(feature)) / (metres * STRIPS)
        complete = examined == 1
        if in_metres:
            values = sums(cells.layer(Kind.LENGTH, feature))
            complete &= sums(cells.layer(Kind.UNMEASURED, feature)) == 0
        else:
            by_area = feature in _BY_TRUE_AREA
            amounts = sums(cells.layer(Kind.AFFECTED, feature)) if by_area else marked
            values = np.minimum(amounts / (metres * STRIPS), 1)
        rows = zip(values.tolist(), examined.tolist(), complete.tolist(), marked, strict=True)
        return [
            Finding(round(value, 7) if seen or any_marked else None, seen, is_complete)
            for value, seen, is_complete, any_marked in rows
        ]

    by_feature = {name: findings(name, name == GridFeature.ONA) for name in GridFeature.values}
    crack_lengths = findings(GridFeature.RISS, in_metres=True)
    return [
        Evaluation(
            start + first,
            start + first + length,
            {
                name: _graded(name, found[row], length, profile)
                for name, found in by_feature.items()
            },
            crack_lengths[row],
        )
        for row, (first, length) in enumerate(zip(firsts.tolist(), metres.tolist(), strict=True))
    ]


def _graded(feature: str, found: Finding, length_m: int, profile: GradingProfile) -> Finding:
    if feature not in profile.limits:
        return found
    # A graded feature that nobody has looked for is at least a 1, and leaves the whole incomplete.
    per_hundred = 100 * (found.value or 0) / (length_m if feature == GridFeature.ONA else 1)
    return found._replace(grade=grade(per_hundred, profile.limits[feature]))
