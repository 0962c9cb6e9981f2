from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import Case, Q, QuerySet, Value, When

from annotation.classes.models import LabelClass
from annotation.geometry.shapes import Shape, clean_shapes
from annotation.labels.blindness import is_blind
from annotation.labels.models import WAITING, Revision, Status
from annotation.labels.ruling import rule_on, says_the_same
from annotation.labels.standing import moment_after
from annotation.labels.state import history_of, lock_frame, refresh_frames
from annotation.queue.models import Assignment, Outcome, PoolEntry, Purpose
from annotation.review import recording
from annotation.review.models import ReviewPolicy, Verdict
from annotation.roads.models import Frame, FrameState
from fissura.accounts.models import Membership, Role, User
from fissura.errors import ConflictError, InputError
from fissura.prepared import prepared

_KEY_REUSED = "This key was already used for a different label. Send it again with a new key."


@dataclass(frozen=True)
class Answer:
    shapes: list[Shape]
    class_ids: list[int]
    region: list[Shape] | None = None
    key: UUID = field(default_factory=uuid4)
    parent_key: UUID | None = None  # the revision that was on screen, when correcting one
    assignment: Assignment | None = None
    scorer_id: int | None = None  # the model whose suggestions were on screen
    suggestions_shown: int = 0
    seconds: float = 0
    question: str = ""  # asks an expert, which holds the label back for review


def submit(frame: Frame, user: User, answer: Answer) -> Revision:
    """Store a person's answer. It is never lost: at worst it is kept as a conflict."""
    revision = _checked_revision(frame, user, answer)
    try:
        with transaction.atomic():
            return _append(revision, user, answer.parent_key)
    except IntegrityError as error:
        if Revision.objects.filter(key=answer.key).exists():
            raise ConflictError(_KEY_REUSED) from error
        raise


def _checked_revision(frame: Frame, user: User, answer: Answer) -> Revision:
    # Archived classes pass: one may have been archived while the person was drawing.
    known = _class_ids(frame.project_id)
    if not answer.class_ids or not set(answer.class_ids) <= set(known):
        raise InputError("A label must cover one or more of this project's classes.")
    if any(s["class_id"] not in (None, *answer.class_ids) for s in answer.shapes):
        raise InputError("A shape has a class that the label does not cover.")
    if answer.region == []:
        raise InputError("A partial label needs a region.")
    assignment = answer.assignment
    if assignment and (assignment.frame_id, assignment.user_id) != (frame.pk, user.pk):
        raise InputError("That assignment is for another frame or another person.")
    return Revision(
        key=answer.key,
        project_id=frame.project_id,
        frame=frame,
        shapes=clean_shapes(answer.shapes, frame.width, frame.height),
        class_ids=sorted(set(answer.class_ids)),
        region=answer.region and clean_shapes(answer.region, frame.width, frame.height),
        author=user,
        assignment=assignment,
        scorer_id=answer.scorer_id,
        suggestions_shown=answer.suggestions_shown,
        seconds=answer.seconds,
        question=answer.question.strip(),
    )


def _append(new: Revision, user: User, parent_key: UUID | None) -> Revision:
    [frame] = lock_frame(new.frame_id)
    history = history_of(frame.pk)
    by_key = {revision.key: revision for revision in history}
    if repeated := by_key.get(new.key):
        if repeated.author_id != user.pk or not says_the_same(new, repeated):
            raise ConflictError(_KEY_REUSED)
        return repeated

    new.frame = frame
    new.parent = by_key.get(parent_key) if parent_key else None
    new.blind = is_blind(new, history)
    is_expert, policy = _is_expert(user, frame), ReviewPolicy.of(frame.project_id)
    new.status, new.concern, compared = rule_on(new, history, is_expert, policy)
    new.confirmed_at = moment_after(history) if new.status == Status.CONFIRMED else None
    new.save()
    if compared:
        recording.record_second_opinion(compared[0], new, compared[1])
    elif is_expert:
        _record_correction(new, user)

    was_unlabelled = frame.state == FrameState.UNLABELLED
    refresh_frames([frame], {frame.pk: [*history, new]})
    if was_unlabelled and not new.is_partial:
        recording.perhaps_ask_second_opinion(new, policy)
    elif not new.is_partial:
        _end_reservation(new, history)
    _close_assignments(new)
    return new


def _is_expert(user: User, frame: Frame) -> bool:
    roles = map(Role, _roles(user.pk, frame.project_id))
    return user.is_superuser or any(role.includes(Role.EXPERT) for role in roles)


def _record_correction(new: Revision, expert: User) -> None:
    """An expert's change to someone else's label is their review of it."""
    parent = new.parent
    if new.status != Status.CONFIRMED or new.is_partial or not parent or parent.is_by(expert.pk):
        return
    if parent.status in (Status.CONFIRMED, *WAITING):
        verdict = Verdict.CONFIRMED if says_the_same(new, parent) else Verdict.CORRECTED
        recording.record_review(parent, expert, verdict)


def _end_reservation(new: Revision, history: Sequence[Revision]) -> None:
    """A labelled frame leaves the pool unless all that happened is that its author went back."""
    entry = PoolEntry.objects.filter(pk=new.frame_id)
    if all(earlier.is_by(new.author_id) for earlier in history if not earlier.is_partial):
        entry = entry.exclude(reserved=Purpose.SECOND_OPINION)
    entry.delete()


def _close_assignments(new: Revision) -> None:
    """Anyone else who holds a frame that is now finished hears so at their next renewal."""
    ended = Q(pk=new.assignment_id)
    if Assignment.objects.filter(ended, outcome=Outcome.OPEN).update(outcome=Outcome.DONE):
        return  # the usual case, and a frame has only one holder
    if not new.is_partial:
        ended |= Q(outcome=Outcome.OPEN) & ~Q(purpose=Purpose.SECOND_OPINION)
    is_own = When(user=new.author_id, then=Value(Outcome.DONE))
    Assignment.objects.filter(ended, frame=new.frame_id).update(
        outcome=Case(is_own, default=Value(Outcome.RELEASED))
    )


@prepared
def _class_ids(project_id: int) -> QuerySet[LabelClass, int]:
    return LabelClass.objects.filter(project=project_id).values_list("pk", flat=True)


@prepared
def _roles(user_id: int, project_id: int) -> QuerySet[Membership, str]:
    held = Membership.objects.filter(user=user_id, project=project_id)
    return held.values_list("role", flat=True)
