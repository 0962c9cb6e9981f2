"""Draws an audit and serves it through the queue."""

import numpy as np
from django.db import IntegrityError, transaction
from django.db.models import Exists
from numpy.typing import NDArray

from annotation.queue.models import PoolEntry, Purpose
from annotation.roads.models import Survey
from annotation.statistics.counting.catching_up import catch_up
from fissura.accounts.models import User
from fissura.errors import ConflictError
from learning.inspection.models import ID_TYPE, Audit
from learning.inspection.snapshot import CHUNK
from learning.inspection.standing import UNDER_WAY, Standing, standing_of


def start_audit(survey: Survey, recall: float, user: User) -> Audit:
    """Where next to nothing is unseen, the sample is empty and can be finished at once."""
    catch_up(survey.project_id)  # on scores too, which a page does not wait for
    standing = standing_of(survey, recall)
    if standing.obstacle:
        raise ConflictError(standing.obstacle)
    scorer = standing.scorer
    drawn = np.random.default_rng().permutation(standing.now.ids[standing.now.unseen])
    try:
        with transaction.atomic():
            audit = survey.audits.create(
                look=len(standing.audits) + 1,
                level=standing.plan.level,
                recall=recall,
                scorer=scorer,
                threshold=scorer.distress_threshold if scorer else None,
                drawn=drawn.astype(ID_TYPE).tobytes(),
                size=standing.plan.audit_now or 0,
                started_by=user,
            )
            _reserve(audit, audit.sample)
    except IntegrityError as error:
        raise ConflictError(UNDER_WAY) from error
    return audit


def look_at(survey: Survey, recall: float) -> Standing:
    """Also puts back into an open audit any of its frames whose label was withdrawn."""
    standing = standing_of(survey, recall)
    if audit := standing.open_audit:
        waiting = audit.sample[np.isin(audit.sample, standing.now.ids[standing.now.unseen])]
        reserved = PoolEntry.objects.filter(survey=survey, reserved=Purpose.AUDIT)
        _reserve(audit, np.setdiff1d(waiting, list(reserved.values_list("pk", flat=True))))
    return standing


def _reserve(audit: Audit, frame_ids: NDArray[np.int64]) -> None:
    sample = np.sort(frame_ids).tolist()
    still_open = Audit.objects.filter(pk=audit.pk, state=Audit.State.OPEN)
    for start in range(0, len(sample), CHUNK):
        loose = PoolEntry.objects.filter(
            Exists(still_open),
            pk__in=sample[start : start + CHUNK],
            reserved__in=("", Purpose.BLIND),
        )
        if loose.exists():  # reading first spares page views the wait for SQLite's one writer
            loose.update(reserved=Purpose.AUDIT)


def release_sample(survey: Survey) -> None:
    reserved = PoolEntry.objects.filter(survey=survey, reserved=Purpose.AUDIT)
    reserved.filter(frame__blind=True).update(reserved=Purpose.BLIND)
    reserved.update(reserved="")
