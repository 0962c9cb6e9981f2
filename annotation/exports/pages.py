from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.exports.downloads import KEPT_FOR, delete_export, start_export
from annotation.exports.forms import ExportForm
from annotation.formats.registry import WRITERS
from fissura.accounts.models import Role
from fissura.web.forms import posted
from fissura.web.pages import ProjectRequest, project_page


@project_page(Role.ADMIN)
def exports(request: ProjectRequest) -> HttpResponse:
    project = request.project
    form = ExportForm(posted(request), project)
    if form.is_valid():
        start_export(project, request.user, form.options())
        return redirect("exports", project.slug)
    listed = list(project.exports.select_related("job").order_by("-pk")[:50])
    context = {
        "form": form,
        "writers": WRITERS,
        "exports": listed,
        "is_busy": any(export.job and not export.job.is_finished for export in listed),
        "has_frames": project.frames.exists(),
        "kept_days": KEPT_FOR.days,
    }
    return render(request, "transfer/exports.html", context)


@project_page(Role.ADMIN)
@require_POST
def remove_export(request: ProjectRequest, pk: int) -> HttpResponse:
    delete_export(get_object_or_404(request.project.exports, pk=pk))
    return redirect("exports", request.project.slug)
