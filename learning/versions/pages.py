from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from fissura.accounts.models import Role
from fissura.web.forms import cleaned, posted
from fissura.web.pages import ProjectRequest, project_page
from learning.approval.models import Report
from learning.approval.payoff import learning_curve
from learning.approval.reports import current_report
from learning.jobs import TRAIN
from learning.scoring.requesting import resume_scoring
from learning.scoring.sweeps import unreadable_frames
from learning.status import status_of
from learning.training.models import SETTINGS, plan_of
from learning.training.requesting import request_training
from learning.versions.exchange import import_version
from learning.versions.forms import ImportModelForm, PlanForm
from learning.versions.lookup import versions_of
from learning.versions.sources import taught_by_withdrawn

PER_PAGE = 20
UNREADABLE_NAMED = 5


@project_page(Role.EXPERT)
@require_GET
def models(request: ProjectRequest) -> HttpResponse:
    project, status = request.project, status_of(request.project, request.role)
    latest = Report.objects.filter(version=OuterRef("pk")).order_by("-pk")
    versions = versions_of(project).select_related("parent").order_by("-number")
    listed = versions.annotate(f1=Subquery(latest.values("f1")[:1]))
    unreadable = unreadable_frames(project).select_related("frame")
    context = {
        "status": status,
        "report": status.candidate and current_report(status.candidate),
        "last_round": project.jobs.filter(kind=TRAIN.name).last(),
        "unreadable": Paginator(unreadable.order_by("pk"), UNREADABLE_NAMED).page(1),
        "withdrawn": taught_by_withdrawn(project),
        "curve": learning_curve(project),
        "page": Paginator(listed, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "models/models.html", context)


@project_page(Role.EXPERT)
def training_settings(request: ProjectRequest) -> HttpResponse:
    form = PlanForm(posted(request), instance=plan_of(request.project))
    if form.is_valid():
        form.instance.save(update_fields=SETTINGS)
        messages.success(request, "Saved the training settings.")
        return redirect("training-settings", request.project.slug)
    return render(request, "models/settings.html", {"form": form, "upload": ImportModelForm()})


@project_page(Role.EXPERT)
@require_POST
def train(request: ProjectRequest) -> HttpResponse:
    request_training(request.project, request.user, from_scratch="from_scratch" in request.POST)
    return redirect("models", request.project.slug)


@project_page(Role.EXPERT)
@require_POST
def score(request: ProjectRequest) -> HttpResponse:
    resume_scoring(request.project, request.user)
    return redirect("models", request.project.slug)


@project_page(Role.EXPERT)
@require_POST
def import_model(request: ProjectRequest) -> HttpResponse:
    upload = cleaned(ImportModelForm(request.POST, request.FILES))["file"]
    return redirect(import_version(request.project, upload, request.user))
