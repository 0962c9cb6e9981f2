"""Finds a page of frames by reading only the parts of the roads that hold it."""

from itertools import islice
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from annotation.gallery.fitting import fitting_frames
from annotation.gallery.parts import Places, places_for
from annotation.gallery.wish import Wish
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.counting.catching_up import catch_up
from fissura.accounts.models import Project

PAGE_SIZE = 24
COUNTED_AHEAD = 5 * PAGE_SIZE  # where the tallies cannot give the total
SECONDS_TO_CATCH_UP = 1.0  # after that the page says so, and reloads itself when all is counted


class Found(NamedTuple):
    frame_ids: list[int]
    page: "Page[int]"
    is_exact: bool  # otherwise there are at least as many as the total
    is_up_to_date: bool = True

    @property
    def total(self) -> int:
        return self.page.paginator.count


def search(project: Project, wish: Wish, page_number: str | None) -> Found:
    """A page past the end gives the last one."""
    uncounted = catch_up(project.pk, seconds=SECONDS_TO_CATCH_UP, scores=wish.asks_the_model)
    places = places_for(project, wish)
    find = _jump_to if places.is_exact else _walk_to
    found = find(page_number, places, wish, ClassTree(project.classes.all()))
    return found._replace(is_up_to_date=not uncounted)


def _jump_to(number: str | None, places: Places, wish: Wish, tree: ClassTree) -> Found:
    page = _page(number, int(places.counts.sum()))
    start = (page.number - 1) * PAGE_SIZE
    first, last = places.counts.cumsum().searchsorted([start, start + PAGE_SIZE - 1], side="right")
    start -= int(places.counts[:first].sum())
    fitting = fitting_frames(places.parts[first : last + 1], wish, tree)
    return Found(list(islice(fitting, start, start + PAGE_SIZE)), page, is_exact=True)


def _walk_to(number: str | None, places: Places, wish: Wish, tree: ClassTree) -> Found:
    enough = (_page(number, int(places.counts.sum())).number - 1) * PAGE_SIZE + COUNTED_AHEAD
    ids = list(islice(fitting_frames(places.parts, wish, tree), enough))
    page = _page(number, len(ids))
    return Found([ids[index] for index in page], page, is_exact=len(ids) < enough)


def _page(number: str | None, total: int) -> "Page[int]":
    return Paginator(range(total), PAGE_SIZE).get_page(number)
