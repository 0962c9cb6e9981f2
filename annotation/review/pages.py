from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.queue.skipped import leave_out
from annotation.review.cases import case_of, doubt_in_words
from annotation.review.deciding import decide
from annotation.review.doubts import open_doubts
from annotation.review.forms import DecisionForm, PolicyForm, WithdrawalForm
from annotation.review.inbox import inbox_of, look_at, waiting_count
from annotation.review.jobs import WITHDRAW
from annotation.review.models import ReviewPolicy
from annotation.review.quality import FEWEST_CHECKS, overall, quality_by_person
from annotation.review.withdrawal import start_withdrawal
from fissura.accounts.models import Role
from fissura.web.forms import cleaned
from fissura.web.pages import ProjectRequest, go_back, project_page

DOUBTS_SHOWN = 8


@project_page(Role.EXPERT)
@require_GET
def review(request: ProjectRequest) -> HttpResponse:
    """One item of the inbox at a time. Once it is decided, the next one takes its number."""
    inbox = inbox_of(request.project, request.user)
    if not inbox.items:
        return render(request, "review/inbox_empty.html", {"inbox": inbox})
    page = Paginator(inbox.items, 1).get_page(request.GET.get("page"))
    [item] = page.object_list
    look_at(item, request.user)
    context = {
        "inbox": inbox,
        "page": page,
        "item": item,
        "case": case_of(item),
        "following": inbox.items[page.number : page.number + 1],
        "classes": request.project.classes.in_bulk(),
    }
    return render(request, "review/inbox.html", context)


@project_page(Role.EXPERT)
@require_POST
def decide_on(request: ProjectRequest, pk: int) -> HttpResponse:
    revision = get_object_or_404(request.project.revisions, pk=pk)
    decide(revision, request.user, **cleaned(DecisionForm(request.POST)))
    return go_back(request)


@project_page(Role.EXPERT)
@require_POST
def leave_frame_out(request: ProjectRequest, pk: int) -> HttpResponse:
    leave_out(get_object_or_404(request.project.frames, pk=pk))
    return go_back(request)


@project_page(Role.EXPERT)
@require_GET
def quality(request: ProjectRequest) -> HttpResponse:
    project = request.project
    people = quality_by_person(project)
    doubts = open_doubts(project).select_related("revision__frame")[:DOUBTS_SHOWN]
    context = {
        "people": people,
        "overall": overall(project),
        "fewest_checks": FEWEST_CHECKS,
        "waiting": waiting_count(project),
        "doubts": [(doubt.revision, doubt_in_words(doubt)) for doubt in doubts],
        "withdrawals": project.jobs.filter(kind=WITHDRAW.name).order_by("-pk")[:3],
        "policy_form": PolicyForm(instance=ReviewPolicy.of(project.pk)),
        "classes": project.classes.in_bulk(),
    }
    return render(request, "review/quality.html", context)


@project_page(Role.ADMIN)
@require_POST
def save_policy(request: ProjectRequest) -> HttpResponse:
    form = PolicyForm(request.POST, instance=ReviewPolicy.of(request.project.pk))
    cleaned(form)
    form.save()
    messages.success(request, "The policy holds for labels from now on.")
    return redirect("quality", request.project.slug)


@project_page(Role.EXPERT)
@require_POST
def withdraw_labels(request: ProjectRequest) -> HttpResponse:
    start_withdrawal(request.project, request.user, **cleaned(WithdrawalForm(request.POST)))
    return redirect("quality", request.project.slug)
