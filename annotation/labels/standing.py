"""Which of a frame's revisions stand, and which have been superseded.

This is worked out afresh after every change, so withdrawing a label restores what it replaced.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from annotation.labels.models import Concern, Revision, Status

_TICK = timedelta(microseconds=1)


def settle(history: Sequence[Revision]) -> list[Revision]:
    """Put one frame's statuses right, in memory, and return the revisions that changed."""
    before = [(revision.status, revision.concern) for revision in history]
    accepted = [revision for revision in history if _is_accepted(revision)]
    _settle_accepted(accepted)
    _settle_waiting(history, accepted)
    return [r for r, was in zip(history, before, strict=True) if (r.status, r.concern) != was]


def ancestors(revision: Revision, history: Sequence[Revision]) -> Iterator[Revision]:
    by_id = {earlier.pk: earlier for earlier in history}
    while revision.parent_id:
        revision = by_id[revision.parent_id]
        yield revision


def moment_after(history: Sequence[Revision]) -> datetime:
    """Now, but later than every confirmation so far even if the servers' clocks differ."""
    return max([timezone.now(), *(r.confirmed_at + _TICK for r in history if r.confirmed_at)])


def _is_accepted(revision: Revision) -> bool:
    was_confirmed = revision.status == Status.SUPERSEDED and revision.confirmed_at is not None
    return was_confirmed or revision.status == Status.CONFIRMED


def _settle_accepted(accepted: Sequence[Revision]) -> None:
    """A label is superseded once later whole-frame labels cover all of its classes."""
    covered: set[int] = set()
    for revision in sorted(accepted, key=lambda r: (r.stands_since, r.pk), reverse=True):
        is_covered = covered.issuperset(revision.class_ids)
        revision.status = Status.SUPERSEDED if is_covered else Status.CONFIRMED
        if not revision.is_partial:
            covered.update(revision.class_ids)


def _settle_waiting(history: Sequence[Revision], accepted: Sequence[Revision]) -> None:
    for revision in history:
        was_replaced = revision.status == Status.SUPERSEDED and revision.confirmed_at is None
        if not (was_replaced or revision.is_waiting):
            continue
        if any(_replaces(later, revision, history, later in accepted) for later in history):
            revision.status = Status.SUPERSEDED
            continue
        if was_replaced:
            is_rival = revision.concern in (Concern.CONFLICT, Concern.SECOND_OPINION)
            revision.status = Status.CONFLICT if is_rival else Status.PENDING
        if not revision.concern:  # imported, or restored after an expert's correction was withdrawn
            is_conflict = revision.status == Status.CONFLICT
            revision.concern = Concern.CONFLICT if is_conflict else Concern.CHANGE


def _replaces(
    later: Revision, waiting: Revision, history: Sequence[Revision], is_accepted: bool
) -> bool:
    """A waiting label gives way to a correction that is its author's own, or is accepted."""
    if later.status == Status.WITHDRAWN or later.pk <= waiting.pk:
        return False
    is_whole_and_accepted = is_accepted and not later.is_partial
    if waiting.is_partial and is_whole_and_accepted:
        return set(later.class_ids) >= set(waiting.class_ids)
    is_own = waiting.is_by(later.author_id) and later.is_partial <= waiting.is_partial
    return (is_own or is_whole_and_accepted) and waiting in ancestors(later, history)
