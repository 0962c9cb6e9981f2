"""Approve, reject and roll back. Each takes the project's lock, so decisions happen in turn."""

from django.db import transaction

from annotation.predictions.storing import active_scorer
from fissura.accounts.models import User
from fissura.errors import ConflictError, InputError
from learning.approval.models import Action, Decision, Report, Verdict
from learning.approval.reports import current_report, request_report
from learning.scoring.requesting import request_scoring
from learning.versions.activating import activate
from learning.versions.files import intact_bytes
from learning.versions.lookup import lock_versions, waiting_version
from learning.versions.models import State, Version

MOST_COMMENT = 2000


def approve(report: Report, user: User | None, comment: str) -> Decision:
    """Approve a model on the evidence of this report, whatever its verdict."""
    version = report.version
    if report.verdict == Verdict.UNUSABLE:
        raise InputError(f"{version} cannot be used. {report.reason}")
    intact_bytes(version)
    with transaction.atomic():
        _lock_undecided(version)
        active = active_scorer(version.project)
        if report.baseline_id != (active.pk if active else None):
            raise ConflictError(
                f"{active} has become active since this comparison was made. "
                f"Read how {version} compares with it, then decide."
            )
        return _switch(Decision(action=Action.APPROVE, report=report), version, user, comment)


@transaction.atomic
def reject(version: Version, user: User, comment: str) -> Decision:
    _lock_undecided(version)
    Version.objects.filter(pk=version.pk).update(state=State.REJECTED)
    return _log(
        Decision(action=Action.REJECT, report=current_report(version)), version, user, comment
    )


def roll_back(version: Version, user: User, comment: str) -> Decision:
    """Make a model active that has been so before."""
    intact_bytes(version)
    with transaction.atomic():
        _lock(version)
        if version.is_active:
            raise ConflictError(f"{version} is already active.")
        if version.state != State.APPROVED:
            raise ConflictError(f"{version} was never active, so there is nothing to roll back to.")
        return _switch(Decision(action=Action.ROLL_BACK), version, user, comment)


def _lock(version: Version) -> None:
    lock_versions(version.project)
    version.refresh_from_db(fields=["state", "is_active"])


def _lock_undecided(version: Version) -> None:
    _lock(version)
    if not version.is_undecided:
        first = version.decisions.first()
        by = f" by {first.user}" if first and first.user else ""
        raise ConflictError(f"{version} has already been {version.state}{by}.")


def _switch(decision: Decision, version: Version, user: User | None, comment: str) -> Decision:
    decision.replaced = active_scorer(version.project)
    activate(version)
    request_scoring(version.project, user)
    if waiting := waiting_version(version.project):
        request_report(waiting)
    return _log(decision, version, user, comment)


def _log(decision: Decision, version: Version, user: User | None, comment: str) -> Decision:
    decision.project, decision.version = version.project, version
    decision.user, decision.comment = user, comment
    decision.save()
    return decision
