import os
from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.fields.json import KT
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.imports import starting
from annotation.imports.forms import ChoicesForm, FolderForm, SurveyForm
from annotation.imports.models import BatchState
from annotation.imports.wording import facts
from fissura.accounts.models import Role
from fissura.web.forms import cleaned, posted
from fissura.web.pages import ProjectRequest, project_page

_MOST_FOLDERS = 500


@project_page(Role.ADMIN)
@require_GET
def imports(request: ProjectRequest) -> HttpResponse:
    batches = request.project.imports.select_related("job", "survey", "created_by").order_by("-pk")
    counted = batches.defer("summary").annotate(  # a summary can list a million files
        frames_added=KT("summary__frames_added"), labels_added=KT("summary__labels_added")
    )
    page = Paginator(counted, 15).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "is_busy": any(batch.is_busy for batch in page),
        "surveys": request.project.surveys.order_by("-date", "name"),
        "folders": _server_folders(),
    }
    return render(request, "transfer/imports.html", context)


def _server_folders() -> list[str]:
    folders = []
    for root in settings.IMPORT_ROOTS:
        folders.append(str(root))
        with suppress(OSError):
            inside = (e.path for e in os.scandir(root) if e.is_dir() and not e.name.startswith("."))
            folders += sorted(filter(str.isprintable, inside))[:_MOST_FOLDERS]
    return folders


@project_page(Role.ADMIN)
@require_POST
def import_folder(request: ProjectRequest) -> HttpResponse:
    folder = cleaned(FolderForm(request.POST))["folder"]
    batch = starting.create_draft(request.project, request.user, "", folder)
    starting.start_import(batch, request.user, {}, dry_run=True)
    return redirect("import", request.project.slug, batch.pk)


@project_page(Role.ADMIN)
def import_(request: ProjectRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(request.project.imports.select_related("job", "survey"), pk=pk)
    form = ChoicesForm(posted(request), batch)
    if form.is_valid():
        starting.start_import(batch, request.user, form.choices(), "preview" in request.POST)
        return redirect("import", request.project.slug, pk)
    problems = batch.summary["problems"] if batch.summary else []
    context = {
        "batch": batch,
        "form": form,
        "summary": batch.summary,
        "facts": facts(batch.summary) if batch.summary else [],
        "page": Paginator(problems, 50).get_page(request.GET.get("page")),
        "is_draft": batch.state == BatchState.DRAFT,
    }
    return render(request, "transfer/import.html", context)


@project_page(Role.ADMIN)
@require_POST
def undo_import(request: ProjectRequest, pk: int) -> HttpResponse:
    starting.start_undo(get_object_or_404(request.project.imports, pk=pk), request.user)
    return redirect("import", request.project.slug, pk)


@project_page(Role.ADMIN)
@require_POST
def discard_import(request: ProjectRequest, pk: int) -> HttpResponse:
    starting.discard_draft(get_object_or_404(request.project.imports, pk=pk))
    return redirect("imports", request.project.slug)


@project_page(Role.ADMIN)
def survey(request: ProjectRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(request.project.surveys, pk=pk)
    form = SurveyForm(posted(request), shown)
    if form.is_valid():
        request.project.surveys.filter(pk=pk).update(**form.cleaned_data)
        messages.success(request, "Saved the survey’s settings.")
        return redirect("survey", request.project.slug, pk)
    context = {"survey": shown, "form": form, "frame": shown.frames.order_by("path").first()}
    return render(request, "transfer/survey.html", context)
