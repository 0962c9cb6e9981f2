from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Manager
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET

from fissura.accounts.models import Role
from fissura.web.pages import ProjectRequest, project_page

SKIP_REASONS = (
    "Too blurred or too dark",
    "The road is hidden",
    "Not a road surface",
    "I cannot decide",
)


@project_page(Role.ANNOTATOR)
@require_GET
@ensure_csrf_cookie
def workspace(request: ProjectRequest) -> HttpResponse:
    project = request.project
    if "review" in request.GET and not request.role.includes(Role.EXPERT):
        raise PermissionDenied("Only an expert can correct a label in review.")
    frame = _chosen(request, "frame", project.frames)
    review = _chosen(request, "review", project.revisions)
    setup = _setup(request) | {
        "survey": _chosen(request, "survey", project.surveys),
        "frame": frame,
        "review": review,
        "exit": "../review/" if review else frame and f"../frames/{frame}/",
    }
    context = {"setup": setup, "skip_reasons": SKIP_REASONS}
    return render(request, "workspace/workspace.html", context)


@project_page(Role.ANNOTATOR)
@require_GET
@ensure_csrf_cookie
def grid(request: ProjectRequest) -> HttpResponse:
    return render(request, "workspace/grid.html", {"setup": _setup(request)})


def _setup(request: ProjectRequest) -> dict[str, Any]:
    # Ids repeat between data folders served at one address, and the time of creation does not.
    project = f"{request.project.pk}-{request.project.created_at.timestamp()}"
    return {"user": request.user.pk, "store": f"{project}-{request.user.pk}"}


def _chosen(request: ProjectRequest, name: str, among: Manager[Any]) -> int | None:
    if name not in request.GET:
        return None
    try:
        return int(get_object_or_404(among, pk=request.GET[name]).pk)
    except ValueError as error:
        raise Http404 from error
