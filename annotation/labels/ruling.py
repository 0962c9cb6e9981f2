"""Decides what a new label counts as: who may overrule whom, and what waits for an expert."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.labels.models import Concern, Revision, Status
from annotation.queue.models import Purpose
from annotation.review.agreement import AGREES_FROM, agreement
from annotation.review.models import Review, ReviewPolicy
from annotation.review.recording import is_drawn


class Ruling(NamedTuple):
    status: str
    concern: str = ""
    # For a second opinion: the first label, and how far the two agree.
    compared: tuple[Revision, float] | None = None


def rule_on(
    new: Revision, history: Sequence[Revision], is_expert: bool, policy: ReviewPolicy
) -> Ruling:
    rivals = [
        earlier
        for earlier in history
        if earlier.status in (Status.CONFIRMED, Status.PENDING)
        and not earlier.is_partial
        and set(earlier.class_ids) & set(new.class_ids)
    ]
    if rivals and _is_second_opinion(new) and not rivals[-1].is_by(new.author_id):
        ruling = _on_second_opinion(new, rivals[-1])
    elif is_expert:
        ruling = _on_experts_label(new, rivals)
    else:
        ruling = _on_annotators_label(new, rivals, policy)
    if not new.question:
        return ruling
    status = Status.CONFLICT if ruling.status == Status.CONFLICT else Status.PENDING
    return ruling._replace(status=status, concern=Concern.QUESTION)


def says_the_same(one: Revision, other: Revision) -> bool:
    def content(revision: Revision) -> object:
        shapes = [shape | {"origin": ""} for shape in revision.shapes]
        return shapes, revision.class_ids, revision.region

    return content(one) == content(other)


def _is_second_opinion(new: Revision) -> bool:
    asked = new.assignment is not None and new.assignment.purpose == Purpose.SECOND_OPINION
    return asked and not new.is_partial


def _on_second_opinion(new: Revision, first: Revision) -> Ruling:
    score = agreement(first, new, new.frame.width, new.frame.height)
    if score >= AGREES_FROM:
        return Ruling(Status.SET_ASIDE, compared=(first, score))
    return Ruling(Status.CONFLICT, Concern.SECOND_OPINION, (first, score))


def _on_experts_label(new: Revision, rivals: Sequence[Revision]) -> Ruling:
    """An expert overrules any label that they have seen. Correcting a waiting one settles it."""
    if new.parent and new.parent.is_waiting:
        return Ruling(Status.CONFIRMED)
    confirmed = [rival for rival in rivals if rival.status == Status.CONFIRMED]
    return _on_clash(new, confirmed) or Ruling(Status.CONFIRMED)


def _on_annotators_label(new: Revision, rivals: Sequence[Revision], policy: ReviewPolicy) -> Ruling:
    if clash := _on_clash(new, rivals):
        return clash
    parent = new.parent
    if parent and parent.is_waiting and parent.is_by(new.author_id):
        new.question = new.question or parent.question
        return Ruling(parent.status, parent.concern)
    if rivals and not _are_all_own(rivals, new.author_id):
        is_idle = says_the_same(new, rivals[-1])
        return Ruling(Status.SET_ASIDE) if is_idle else Ruling(Status.PENDING, Concern.CHANGE)
    if policy.confirm == ReviewPolicy.Confirm.AFTER_REVIEW:
        return Ruling(Status.PENDING, Concern.POLICY)
    return Ruling(Status.CONFIRMED, Concern.SPOT_CHECK if _is_checked(new, policy) else "")


def _on_clash(new: Revision, rivals: Sequence[Revision]) -> Ruling | None:
    """A whole-frame label never replaces one that its author has not seen."""
    unseen = [rival for rival in rivals if not _was_seen(rival, new.parent)]
    if new.is_partial or not unseen:
        return None
    if says_the_same(new, unseen[-1]):
        return Ruling(Status.SET_ASIDE)
    return Ruling(Status.CONFLICT, Concern.CONFLICT)


def _was_seen(rival: Revision, on_screen: Revision | None) -> bool:
    if on_screen is None or rival.pk > on_screen.pk:
        return False
    # An older label can be confirmed late, and so supersede the one that was on screen.
    return on_screen.status != Status.SUPERSEDED or rival.stands_since <= on_screen.stands_since


def _are_all_own(rivals: Sequence[Revision], author_id: int | None) -> bool:
    """A label that an expert has confirmed is no longer its author's alone."""
    if not all(rival.is_by(author_id) for rival in rivals):
        return False
    return not Review.objects.filter(revision__in=rivals).exists()


def _is_checked(new: Revision, policy: ReviewPolicy) -> bool:
    """A frame is drawn once: a correction keeps the draw, and mended work is always checked."""
    if new.is_partial:
        return False
    if new.parent and not new.parent.is_partial:
        return new.parent.concern == Concern.SPOT_CHECK or new.parent.status == Status.RETURNED
    return is_drawn(policy.spot_check_percent)
