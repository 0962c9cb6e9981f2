from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from annotation.classes.models import LabelClass
from annotation.geometry.shapes import Shape, clean_shapes
from annotation.labels.models import Revision, Status
from annotation.labels.state import lock_frames, refresh_frames
from annotation.queue.models import Assignment, Outcome
from annotation.roads.models import Frame
from fissura.accounts.models import User
from fissura.errors import InputError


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


@transaction.atomic
def submit(frame: Frame, user: User, answer: Answer) -> Revision:
    """Store a person's answer. It is never lost: at worst it is kept as a conflict."""
    [frame] = lock_frames([frame.pk])
    history = list(frame.revisions.defer("shapes").order_by("pk"))
    by_key = {revision.key: revision for revision in history}
    if answer.key in by_key:
        return by_key[answer.key]

    _check_classes(frame, answer)
    parent = by_key.get(answer.parent_key) if answer.parent_key else None
    standing = [r for r in history if r.status in (Status.CONFIRMED, Status.PENDING)]
    unseen = [r for r in standing if not r.is_partial and r.pk > (parent.pk if parent else 0)]
    status = Status.PENDING if answer.question else Status.CONFIRMED
    if unseen and answer.region is None:
        status = Status.CONFLICT

    assignment = answer.assignment
    revision = Revision.objects.create(
        key=answer.key,
        project_id=frame.project_id,
        frame=frame,
        parent=parent,
        shapes=clean_shapes(answer.shapes, frame.width, frame.height),
        class_ids=sorted(set(answer.class_ids)),
        region=answer.region and clean_shapes(answer.region, frame.width, frame.height),
        author=user,
        assignment=assignment,
        scorer_id=answer.scorer_id,
        blind=answer.scorer_id is None and (parent is None or parent.blind),
        suggestions_shown=answer.suggestions_shown,
        seconds=answer.seconds,
        status=status,
        confirmed_at=timezone.now() if status == Status.CONFIRMED else None,
    )
    if status == Status.CONFIRMED and not revision.is_partial:
        replaced = [r.pk for r in standing if set(r.class_ids) <= set(revision.class_ids)]
        Revision.objects.filter(pk__in=replaced).update(status=Status.SUPERSEDED)
    if assignment:
        Assignment.objects.filter(pk=assignment.pk).update(outcome=Outcome.DONE)
    refresh_frames([frame])
    return revision


def _check_classes(frame: Frame, answer: Answer) -> None:
    # Archived classes pass: one may have been archived while the person was drawing.
    known = LabelClass.objects.filter(project=frame.project_id).values_list("pk", flat=True)
    if not answer.class_ids or not set(answer.class_ids) <= set(known):
        raise InputError("A label must cover one or more of this project's classes.")
    if any(s["class_id"] not in (None, *answer.class_ids) for s in answer.shapes):
        raise InputError("A shape has a class that the label does not cover.")
    if answer.region == []:
        raise InputError("A partial label needs a region.")
