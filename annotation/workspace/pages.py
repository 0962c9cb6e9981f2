from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Manager
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from fissura.accounts.models import Role
from fissura.web.pages import ProjectRequest, project_page


@project_page(Role.ANNOTATOR)
@require_GET
def workspace(request: ProjectRequest) -> HttpResponse:
    project = request.project
    if "review" in request.GET and not request.role.includes(Role.EXPERT):
        raise PermissionDenied("Only an expert can correct a label in review.")
    setup = {
        "user": request.user.pk,
        "survey": _chosen(request, "survey", project.surveys),
        "frame": _chosen(request, "frame", project.frames),
        "review": _chosen(request, "review", project.revisions),
    }
    return render(request, "workspace/workspace.html", {"setup": setup})


def _chosen(request: ProjectRequest, name: str, among: Manager[Any]) -> int | None:
    if name not in request.GET:
        return None
    try:
        return int(get_object_or_404(among, pk=request.GET[name]).pk)
    except ValueError as error:
        raise Http404 from error
