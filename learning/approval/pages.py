from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from fissura.accounts.models import Role
from fissura.web.forms import cleaned
from fissura.web.pages import ProjectRequest, project_page
from learning.approval import deciding
from learning.approval.charts import report_charts
from learning.approval.evidence import blind_frames_since
from learning.approval.forms import ApprovalForm, CommentForm
from learning.approval.models import Report
from learning.approval.pictures import gallery_of
from learning.approval.reports import report_by_id, report_jobs, report_to_show, request_report
from learning.versions.lookup import versions_of
from learning.versions.models import Version
from learning.versions.sources import new_label_count, sources_of, taught_by_withdrawn

PER_PAGE = 50


def _version(request: ProjectRequest, number: int) -> Version:
    return get_object_or_404(versions_of(request.project), number=number)


@project_page(Role.EXPERT)
@require_GET
def model(request: ProjectRequest, number: int) -> HttpResponse:
    version = _version(request, number)
    report = report_to_show(version)
    context = {
        "version": version,
        "report": report,
        "job": report_jobs(version).last(),
        "form": ApprovalForm(initial={"report": report.pk}) if report else CommentForm(),
        "sources": sources_of(version),
        "new_labels": new_label_count(version),
        "has_withdrawn": version.pk in taught_by_withdrawn(request.project),
        "classes": request.project.classes.in_bulk(),
        "decisions": version.decisions.select_related("version", "replaced", "user"),
    }
    return render(request, "models/model.html", context | (_evidence(report) if report else {}))


def _evidence(report: Report) -> dict[str, Any]:
    rows = [*report.figures.get("classes", []), *report.figures.get("roads", [])]
    return {
        "figures": report.figures,
        "got_worse": [row for row in rows if row["got_worse"]],
        "charts": report_charts(report),
        "gallery": gallery_of(report),
        "new_blind_frames": blind_frames_since(report.version.project, report.created_at),
    }


@project_page(Role.EXPERT)
@require_GET
def decisions(request: ProjectRequest) -> HttpResponse:
    log = request.project.decisions.select_related("version", "replaced", "user", "report")
    listed = log.defer("report__figures", "report__gallery").order_by("-pk")
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "models/decisions.html", {"page": page})


@project_page(Role.EXPERT)
@require_POST
def approve(request: ProjectRequest, number: int) -> HttpResponse:
    version, sent = _version(request, number), cleaned(ApprovalForm(request.POST))
    deciding.approve(report_by_id(version, sent["report"]), request.user, sent["comment"])
    return _decided(request, f"{version} is now active. The queue follows it as frames are scored.")


@project_page(Role.EXPERT)
@require_POST
def reject(request: ProjectRequest, number: int) -> HttpResponse:
    version = _version(request, number)
    deciding.reject(version, request.user, **cleaned(CommentForm(request.POST)))
    return _decided(request, f"{version} is rejected. Nothing else has changed.")


@project_page(Role.EXPERT)
@require_POST
def roll_back(request: ProjectRequest, number: int) -> HttpResponse:
    version = _version(request, number)
    deciding.roll_back(version, request.user, **cleaned(CommentForm(request.POST)))
    return _decided(request, f"{version} is active again.")


@project_page(Role.EXPERT)
@require_POST
def compare(request: ProjectRequest, number: int) -> HttpResponse:
    version = _version(request, number)
    request_report(version, request.user)
    return redirect(version)


def _decided(request: ProjectRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("models", request.project.slug)
