"""Finds a page of frames by reading only the parts of the roads that hold it."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from annotation.gallery.fitting import fitting_frames
from annotation.gallery.parts import Places, places_for
from annotation.gallery.wish import Wish
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.counting.catching_up import catch_up
from fissura.accounts.models import Project

PAGE_SIZE = 24
COUNTED_AHEAD = 10 * PAGE_SIZE  # where the tallies cannot give the total
_SECONDS_TO_CATCH_UP = 0.1


class Found(NamedTuple):
    frame_ids: list[int]
    page: int
    total: int
    is_exact: bool  # otherwise there are at least this many
    is_up_to_date: bool = True


def search(project: Project, wish: Wish, page: int) -> Found:
    """A page past the end gives the last one."""
    uncounted = catch_up(project.pk, seconds=_SECONDS_TO_CATCH_UP)
    places = places_for(project, wish)
    find = _jump_to if places.is_exact else _walk_to
    found = find(page, places, wish, ClassTree(project.classes.all()))
    return found._replace(is_up_to_date=not uncounted)


def _walk_to(page: int, places: Places, wish: Wish, tree: ClassTree) -> Found:
    enough = (page - 1) * PAGE_SIZE + COUNTED_AHEAD
    ids = list(islice(fitting_frames(places.parts, wish, tree), enough))
    page, start = _clamped(page, len(ids))
    return Found(ids[start : start + PAGE_SIZE], page, len(ids), len(ids) < enough)


def _jump_to(page: int, places: Places, wish: Wish, tree: ClassTree) -> Found:
    total, ends = int(places.counts.sum()), places.counts.cumsum()
    page, start = _clamped(page, total)
    first, last = np.searchsorted(ends, [start, start + PAGE_SIZE - 1], side="right")
    start -= int(places.counts[:first].sum())
    fitting = fitting_frames(places.parts[first : last + 1], wish, tree)
    return Found(list(islice(fitting, start, start + PAGE_SIZE)), page, total, is_exact=True)


def _clamped(page: int, total: int) -> tuple[int, int]:
    page = max(1, min(page, -(-total // PAGE_SIZE)))
    return page, (page - 1) * PAGE_SIZE
