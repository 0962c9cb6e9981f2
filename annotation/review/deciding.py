"""An expert's decisions about a label. Correcting one is a `submit` with it as the parent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotation.labels.models import WAITING, Revision, Status
from annotation.labels.standing import ancestors, moment_after
from annotation.labels.state import history_of, lock_frame, refresh_frames
from annotation.queue.models import Assignment, Outcome, Purpose
from annotation.queue.pool import reserve
from annotation.review.models import Review, Verdict
from annotation.review.recording import record_review
from fissura.accounts.models import User
from fissura.errors import ConflictError, InputError

KEPT_FOR_AUTHOR = timedelta(days=3)
MAX_COMMENT = 2_000


def confirm(revision: Revision, expert: User, comment: str = "") -> Review:
    with _deciding(revision) as (revision, history):
        if revision.is_waiting:
            revision.status, revision.confirmed_at = Status.CONFIRMED, moment_after(history)
            revision.save(update_fields=["status", "confirmed_at"])
        elif earlier := revision.reviews.last():
            raise ConflictError(f"{earlier.reviewer} has already confirmed this label.")
        return record_review(revision, expert, Verdict.CONFIRMED, comment)


def set_aside(revision: Revision, expert: User, comment: str = "") -> Review:
    """Decline a waiting label. Any other label of the frame stays as it is."""
    with _deciding(revision) as (revision, _):
        if not revision.is_waiting:
            raise ConflictError("This label is confirmed. Correct it, or send it back.")
        revision.status = Status.SET_ASIDE
        revision.save(update_fields=["status"])
        return record_review(revision, expert, Verdict.SET_ASIDE, comment)


@transaction.atomic
def send_back(revision: Revision, expert: User, comment: str) -> Review:
    """The label stops counting, and its author gets the frame next, with the comment."""
    if not comment:
        raise InputError("Say what should change: the comment goes to the label's author.")
    if not revision.can_be_sent_back:
        raise InputError("Only a person's label of a whole frame can be sent back.")
    with _deciding(revision) as (revision, history):
        returned = [revision, *_earlier_tries(revision, history)]
        Revision.objects.filter(pk__in=[r.pk for r in returned]).update(status=Status.RETURNED)
        review = record_review(revision, expert, Verdict.SENT_BACK, comment)
    # A skip before the author went back to label it must not keep the frame from them.
    skips = Assignment.objects.filter(frame=revision.frame_id, outcome=Outcome.SKIPPED)
    skips.filter(user=revision.author_id).update(outcome=Outcome.RELEASED)
    until = timezone.now() + KEPT_FOR_AUTHOR
    reserve(revision.frame, Purpose.REWORK, kept_for=revision.author_id, kept_until=until)
    return review


DECISIONS: dict[str, Callable[[Revision, User, str], Review]] = {
    Verdict.CONFIRMED.value: confirm,
    Verdict.SET_ASIDE.value: set_aside,
    Verdict.SENT_BACK.value: send_back,
}


def decide(revision: Revision, expert: User, verdict: str, comment: str = "") -> Review:
    return DECISIONS[verdict](revision, expert, comment)


@contextmanager
def _deciding(stale: Revision) -> Iterator[tuple[Revision, list[Revision]]]:
    """The revision as it is now, with its frame's history, under the frame's lock."""
    with transaction.atomic():
        [frame] = lock_frame(stale.frame_id)
        history = history_of(frame.pk)
        revision = history[history.index(stale)]
        if revision.status not in (Status.CONFIRMED, *WAITING):
            now = revision.get_status_display().lower()
            raise ConflictError(f"This label has been {now} in the meantime.")
        yield revision, history
        refresh_frames([frame])
        viewing = frame.assignments.filter(purpose=Purpose.REVIEW, outcome=Outcome.OPEN)
        viewing.update(outcome=Outcome.DONE)


def _earlier_tries(revision: Revision, history: list[Revision]) -> list[Revision]:
    """Versions that the author replaced, and that no expert saw, must not stand again instead."""
    return [
        earlier
        for earlier in ancestors(revision, history)
        if earlier.status == Status.SUPERSEDED
        and earlier.is_by(revision.author_id)
        and not earlier.is_partial
        and not earlier.reviews.exists()
    ]
