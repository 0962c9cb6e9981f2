"""The two ways to be done with a frame. Each ends its draft."""

from dataclasses import replace

from django.db import transaction

from annotation.labels.models import Revision
from annotation.labels.submitting import Answer, submit
from annotation.queue.leases import skip
from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from annotation.workspace.disclosure import scorer_shown
from annotation.workspace.drafts import discard_draft
from fissura.accounts.models import User


def submit_answer(frame: Frame, user: User, answer: Answer) -> Revision:
    answer = replace(answer, scorer_id=scorer_shown(frame, answer.assignment))
    revision = submit(frame, user, answer)
    # Apart from the submit's transaction: a repeated submit makes up for a crash in between.
    if not revision.is_partial:
        discard_draft(frame.pk, user)
    return revision


@transaction.atomic
def skip_frame(assignment: Assignment, user: User, reason: str) -> None:
    skip(assignment, reason)
    discard_draft(assignment.frame_id, user)
