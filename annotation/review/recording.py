"""What a new label sets off in review: a record of a decision, or a second opinion."""

import random

from annotation.labels.models import Concern, Revision
from annotation.queue.models import PoolEntry, Purpose
from annotation.queue.pool import reserve
from annotation.review.models import Comparison, Doubt, Review, ReviewPolicy, Verdict
from fissura.accounts.models import User

# More than this means that nobody else is labelling, and each would slow every claim down.
MOST_SECOND_OPINIONS = 200


def record_review(
    revision: Revision, reviewer: User, verdict: Verdict, comment: str = ""
) -> Review:
    is_sampled = revision.concern in (Concern.SPOT_CHECK, Concern.POLICY)
    review = Review.objects.create(
        project_id=revision.project_id,
        revision=revision,
        reviewer=reviewer,
        verdict=verdict,
        comment=comment,
        sampled_from_id=revision.author_id if is_sampled else None,
    )
    revision.concern = ""
    revision.save(update_fields=["concern"])
    Doubt.objects.filter(pk=revision.pk).delete()
    return review


def record_second_opinion(first: Revision, second: Revision, agreement: float) -> None:
    Comparison.objects.filter(second=second.parent_id).delete()  # its author went back to it
    Comparison.objects.create(
        project_id=second.project_id,
        first=first,
        second=second,
        agreement=agreement,
        first_author_id=None if first.batch_id else first.author_id,
        second_author_id=second.author_id,
    )


def perhaps_ask_second_opinion(revision: Revision, policy: ReviewPolicy) -> None:
    if not is_drawn(policy.second_opinion_percent):
        return
    asked = PoolEntry.objects.filter(project=revision.project_id, reserved=Purpose.SECOND_OPINION)
    if asked.count() < MOST_SECOND_OPINIONS:
        reserve(revision.frame, Purpose.SECOND_OPINION)


def is_drawn(percent: int) -> bool:
    return random.random() * 100 < percent
