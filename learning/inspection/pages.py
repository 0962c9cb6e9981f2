import numpy as np
from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.roads.models import Survey
from annotation.statistics.figures import Kind
from annotation.statistics.ledger import survey_totals
from annotation.statistics.pages.support import counted_first
from fissura.accounts.models import Role
from fissura.web.forms import cleaned
from fissura.web.pages import ProjectRequest, project_page
from learning.inspection import auditing, closing
from learning.inspection.estimate import DAMAGED, UNSEEN, States
from learning.inspection.models import Audit
from learning.inspection.standing import DEFAULT_RECALL

RECALLS = (0.8, 0.9, 0.95)
SECTIONS_PER_PAGE = 200
_CHART = (600, 120)


class RecallForm(forms.Form):
    recall = forms.FloatField(min_value=0.5, max_value=0.99, required=False)

    def clean_recall(self) -> float:
        return self.cleaned_data["recall"] or DEFAULT_RECALL


@project_page(Role.ANNOTATOR)
@require_GET
@counted_first
def surveys(request: ProjectRequest) -> HttpResponse:
    listed = request.project.surveys.order_by("-date", "-pk")
    page = Paginator(listed, 15).get_page(request.GET.get("page"))
    audits = Audit.objects.filter(survey__in=list(page)).defer("drawn", "sections")
    latest = {audit.survey_id: audit for audit in audits.order_by("look")}
    progress = _progress(list(page))
    rows = [(survey, progress[survey.pk], latest.get(survey.pk)) for survey in page]
    return render(request, "inspection/surveys.html", {"page": page, "rows": rows})


@project_page(Role.ANNOTATOR)
@require_GET
@counted_first
def survey(request: ProjectRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(request.project.surveys, pk=pk)
    standing = auditing.look_at(shown, cleaned(RecallForm(request.GET))["recall"])
    context = {
        "survey": shown,
        "standing": standing,
        "plan": standing.plan,
        "recalls": RECALLS,
        "finds": _finds_line(standing.states),
    }
    return render(request, "inspection/survey.html", context)


@project_page(Role.ANNOTATOR)
@require_GET
def record(request: ProjectRequest, pk: int) -> HttpResponse:
    passed = Audit.objects.filter(survey__project=request.project, state=Audit.State.PASSED)
    audit = get_object_or_404(passed.defer("drawn"), pk=pk)
    sections = audit.sections or []
    per_page = len(sections) + 1 if "whole" in request.GET else SECTIONS_PER_PAGE
    page = Paginator(sections, per_page).get_page(request.GET.get("page"))
    return render(request, "inspection/record.html", {"audit": audit, "page": page})


@project_page(Role.EXPERT)
@require_POST
def start_audit(request: ProjectRequest, pk: int) -> HttpResponse:
    audited = get_object_or_404(request.project.surveys, pk=pk)
    audit = auditing.start_audit(audited, cleaned(RecallForm(request.POST))["recall"], request.user)
    if not audit.size:
        return _finished(request, audit)
    return redirect("survey-inspection", request.project.slug, pk)


@project_page(Role.EXPERT)
@require_POST
def finish_audit(request: ProjectRequest, pk: int) -> HttpResponse:
    return _finished(request, get_object_or_404(Audit, pk=pk, survey__project=request.project))


@project_page(Role.EXPERT)
@require_POST
def reopen(request: ProjectRequest, pk: int) -> HttpResponse:
    closing.reopen(get_object_or_404(request.project.surveys, pk=pk))
    messages.success(request, "The survey is open again. The record of its closing stays as it is.")
    return redirect("survey-inspection", request.project.slug, pk)


def _finished(request: ProjectRequest, audit: Audit) -> HttpResponse:
    if closing.finish_audit(audit, request.user).state == Audit.State.PASSED:
        return redirect("inspection-record", request.project.slug, audit.pk)
    messages.warning(request, "The audit did not pass, so inspection goes on.")
    return redirect("survey-inspection", request.project.slug, audit.survey_id)


def _progress(surveys: list[Survey]) -> dict[int, dict[str, int]]:
    sheet = survey_totals(surveys)
    counts = zip(surveys, sheet.of(Kind.FRAMES), sheet.of(Kind.CONFIRMED), strict=True)
    return {survey.pk: {"frames": int(n), "opened": int(opened)} for survey, n, opened in counts}


def _finds_line(states: States) -> str:
    """The points of an SVG line: damaged frames found, over frames opened in the model's order."""
    finds = np.append(0, (states[states != UNSEEN] == DAMAGED).cumsum())
    if not finds[-1]:
        return ""
    width, height = _CHART
    places = np.unique(np.linspace(0, len(finds) - 1, width // 3).round().astype(int))
    xs, ys = places / places[-1] * width, (1 - finds[places] / finds[-1]) * height
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
