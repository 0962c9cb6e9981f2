"""Keeps the waiting candidate's report current."""

from django.db.models import Q, QuerySet

from annotation.predictions.storing import active_scorer
from fissura.accounts.models import Project, User
from fissura.errors import ConflictError, InputError
from fissura.jobs.actions import enqueue
from fissura.jobs.models import UNFINISHED, Job, JobState
from learning.approval.evidence import blind_frame_count
from learning.approval.models import Report, Verdict
from learning.jobs import COMPARE
from learning.versions.lookup import waiting_version
from learning.versions.models import Version

FRAMES_WORTH_A_NEW_TRY = 5


def current_report(version: Version) -> Report | None:
    """The latest one against the model that is active now."""
    return version.reports.filter(baseline=active_scorer(version.project)).last()


def report_to_show(version: Version) -> Report | None:
    if version.is_undecided:
        return current_report(version)
    decision = version.decisions.first()
    return decision.report if decision else None


def report_by_id(version: Version, pk: int) -> Report:
    if not (report := version.reports.filter(pk=pk).first()):
        raise InputError(f"{version} has no report {pk}.")
    return report


def request_report(version: Version, user: User | None = None) -> Job:
    if not version.is_undecided:
        raise ConflictError(f"{version} is already {version.state}.")
    title, params = f"Compare {version} with the active model", {"model": version.number}
    return enqueue(COMPARE, version.project, title, params, key=str(version.number), user=user)


def report_jobs(version: Version) -> QuerySet[Job]:
    """Those that make this version's reports, its training round included."""
    comparing = Q(kind=COMPARE.name, key=str(version.number))
    return version.project.jobs.filter(comparing | Q(version=version))


def refresh_reports() -> None:
    for project in Project.objects.all():
        if (version := waiting_version(project)) and _is_due(version):
            request_report(version)


def _is_due(version: Version) -> bool:
    last = report_jobs(version).last()
    if last and last.state in UNFINISHED:
        return False
    if last and last.kind == COMPARE.name and last.state != JobState.DONE:
        return False  # it would only fail again; an expert can ask
    if not (report := current_report(version)):
        return True
    # Testing over and over would find a gain by luck, so only an untested report is redone.
    is_untested = report.verdict == Verdict.TOO_FEW and report.gain is None
    wanted = max(report.blind_frames + FRAMES_WORTH_A_NEW_TRY, report.blind_frames * 1.2)
    return is_untested and blind_frame_count(version.project) >= wanted
