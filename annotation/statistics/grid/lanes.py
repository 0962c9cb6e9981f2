from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotation.roads.models import Section
from annotation.statistics.grid.cells import Cells, extent_of
from annotation.statistics.models import Tally
from annotation.statistics.scale import missing_for_grid


def by_lane(tallies: Iterable[Tally]) -> dict[str, list[Tally]]:
    lanes = defaultdict(list)
    for tally in tallies:
        lanes[tally.lane].append(tally)
    return dict(sorted(lanes.items()))


def grids(section: Section, tallies: Sequence[Tally]) -> dict[str, Cells]:
    """By lane, from one survey's tallies of the section. Empty if the survey allows no grid."""
    if not tallies or missing_for_grid(tallies[0].survey, has_stations=True):
        return {}
    return {
        lane: Cells(extent, own)
        for lane, own in by_lane(tallies).items()
        if (extent := extent_of(section, own))
    }
