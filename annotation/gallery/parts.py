"""The statistics' tallies serve as the gallery's index: they say how many frames fit, and where."""

from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.gallery.wish import Wish
from annotation.queue.models import PoolEntry
from annotation.roads.models import FrameState
from annotation.statistics.figures import Kind
from annotation.statistics.models import Tally
from annotation.statistics.sheet import Entries, Sheet, Values
from fissura.accounts.models import Project

_FEW_HIGH_SCORES = 2_000

Counts = NDArray[np.int64]
Part = tuple[int, int, int, str]  # section, survey, the part's number, lane


class Places(NamedTuple):
    parts: list[Part]  # in order along the roads
    counts: Counts  # how many frames of each fit, or may fit
    is_exact: bool


def places_for(project: Project, wish: Wish) -> Places:
    tallies = Tally.objects.filter(wish.tally_condition(), project=project)
    sections = _sections_with_high_scores(project, wish.min_score) if wish.min_score else None
    if sections is not None:
        tallies = tallies.filter(section__in=sections)
    order = ("section", "survey", "part", "lane")
    rows = list(tallies.order_by(*order).values_list(*order, "figures"))
    figures = Sheet(Entries([row[-1] for row in rows]), np.arange(len(rows)), len(rows))

    conditions = [figures.of(*key) for key in wish.figures()]
    if wish.states != wish.implied_states or not wish.states:
        conditions.append(_in_states(figures, wish.states))
    counts = np.minimum.reduce(conditions or [figures.of(Kind.FRAMES)]).astype(np.int64)
    # The tallies count a person's answers, of which a frame can have several.
    is_exact = len(conditions) <= 1 and not (wish.annotator or wish.min_score)
    parts = [row[:-1] for row in compress(rows, counts.tolist())]
    return Places(parts, counts[counts > 0], is_exact)


def _in_states(figures: Sheet, states: set[str]) -> Values:
    confirmed, in_review = figures.of(Kind.CONFIRMED), figures.of(Kind.IN_REVIEW)
    by_state = {
        FrameState.CONFIRMED.value: confirmed,
        FrameState.IN_REVIEW.value: in_review,
        FrameState.UNLABELLED.value: figures.of(Kind.FRAMES) - confirmed - in_review,
    }
    return sum((by_state[state] for state in states), np.zeros_like(confirmed))


def _sections_with_high_scores(project: Project, least: float) -> set[int] | None:
    """None if such scores are so common that a search along the roads soon meets them."""
    high = PoolEntry.objects.filter(
        survey__in=project.surveys.all(), reserved="", inspect__gte=least
    ).values_list("section", flat=True)
    sections = list(high[:_FEW_HIGH_SCORES])
    return set(sections) if len(sections) < _FEW_HIGH_SCORES else None
