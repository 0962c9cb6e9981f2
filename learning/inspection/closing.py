"""Finishes an audit. If it passes, the survey is closed and its figures are pinned."""

from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from annotation.roads.models import Survey
from fissura.accounts.models import User
from fissura.errors import ConflictError
from learning.inspection.auditing import release_sample
from learning.inspection.models import Audit
from learning.inspection.pinning import pin
from learning.inspection.snapshot import Snapshot, take_snapshot
from learning.inspection.weighing import weigh

_FINISHED = "This audit has already been finished."


def finish_audit(audit: Audit, user: User) -> Audit:
    if audit.state != Audit.State.OPEN:
        raise ConflictError(_FINISHED)
    survey = audit.survey
    now = take_snapshot(survey)
    verdict = weigh(audit, now.census, _not_blind(audit, now))
    pinned = pin(survey, now)._asdict() if verdict.passes else {}
    with transaction.atomic():
        finished = Audit.objects.filter(pk=audit.pk, state=Audit.State.OPEN).update(
            state=Audit.State.PASSED if verdict.passes else Audit.State.FAILED,
            finished_by=user,
            finished_at=timezone.now(),
            result=asdict(verdict),
            **pinned,
        )
        if not finished:
            raise ConflictError(_FINISHED)
        release_sample(survey)
        if verdict.passes:
            last = now.census.ids.max(initial=0)
            Survey.objects.filter(pk=survey.pk).update(cleared_through=last)
    audit.refresh_from_db()
    return audit


def _not_blind(audit: Audit, now: Snapshot) -> int:
    histories = (now.labels.get(pk, ()) for pk in audit.sample.tolist())
    return sum(not all(label.blind for label in history) for history in histories)


def reopen(survey: Survey) -> None:
    """Inspection can go on. The record of the earlier closing stays as it is."""
    Survey.objects.filter(pk=survey.pk).update(cleared_through=None)
    survey.cleared_through = None
