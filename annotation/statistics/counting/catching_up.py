"""Counts again whatever has changed. Everything that reads figures catches up first."""

import math
import time
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotation.statistics.counting.rounds import count_some
from annotation.statistics.counting.rules import current_rules
from annotation.statistics.models import Change
from fissura.accounts.models import Project
from fissura.progress import Progress, silent

_TURN_SECONDS = 10
_SECONDS_FOR_SCORES = 2
_SECONDS_WHILE_SCORING = 0.3
_PAGE_SECONDS = 1.5
_FEW_SCORES = 20


class Backlog(NamedTuple):
    changes: int  # to frames, labels or settings
    predictions: bool


def catch_up(
    project_id: int, progress: Progress = silent, seconds: float = math.inf, *, scores: bool = True
) -> int:
    """Count all that changed before this call. Returns how many changes `seconds` left over."""
    deadline = time.monotonic() + seconds
    current_rules(project_id)
    labels, predictions = _due(project_id, rescored=False), _due(project_id, rescored=True)
    left = _work_off(project_id, labels, progress, deadline)
    return left if left or not scores else _work_off(project_id, predictions, progress, deadline)


def catch_up_for_page(project_id: int) -> Backlog:
    """Re-scoring can touch every section at once. A page does not wait for that, but says so."""
    current_rules(project_id)
    labels, scores = _due(project_id, rescored=False), _due(project_id, rescored=True)
    left = _work_off(project_id, labels, silent, time.monotonic() + _PAGE_SECONDS)
    behind = scores[: _FEW_SCORES + 1].count()
    if 0 < behind <= _FEW_SCORES:
        behind = _work_off(project_id, scores, silent, time.monotonic() + _PAGE_SECONDS)
    return Backlog(left, bool(behind))


def catch_up_on_labels(project_id: int) -> bool:
    """For an endpoint, which waits where a page would. Returns whether new scores are left."""
    backlog = catch_up_for_page(project_id)
    if backlog.changes:
        catch_up(project_id)
    return backlog.predictions and not backlog.changes


def catch_up_everywhere() -> None:
    """Spares readers the wait, by counting in the background."""
    waiting = Project.objects.filter(Exists(Change.objects.filter(project=OuterRef("pk"))))
    for project_id in list(waiting.values_list("pk", flat=True)):
        _take_turn(project_id)


def _take_turn(project_id: int) -> None:
    """While scores pour in, a part is soon out of date again, so they get only a short turn."""
    if catch_up(project_id, seconds=_TURN_SECONDS, scores=False):
        return
    newest, scores = _newest(project_id, rescored=True), _due(project_id, rescored=True)
    left = _work_off(project_id, scores, silent, time.monotonic() + _SECONDS_WHILE_SCORING)
    if left and _newest(project_id, rescored=True) <= newest:
        _work_off(project_id, scores, silent, time.monotonic() + _SECONDS_FOR_SCORES)


def _due(project_id: int, *, rescored: bool) -> QuerySet[Change]:
    """Leaves out what arrives later, or steady writing would keep a reader counting for ever."""
    changes, newest = _changes(project_id, rescored), _newest(project_id, rescored=rescored)
    return changes.filter(pk__lte=newest) if newest else changes.none()


def _newest(project_id: int, *, rescored: bool) -> int:
    return _changes(project_id, rescored).values_list("pk", flat=True).last() or 0


def _changes(project_id: int, rescored: bool) -> QuerySet[Change]:
    # As a list, since SQLite uses no index for the bare column that Django makes of `= True`.
    return Change.objects.filter(project=project_id, rescored__in=[rescored]).order_by("pk")


def _work_off(project_id: int, due: QuerySet[Change], progress: Progress, deadline: float) -> int:
    total = left = due.count()
    while left:
        progress(total - left, total, "Counting")
        count_some(project_id, due, deadline)
        left = due.count()
        if time.monotonic() > deadline:
            break
    return left
