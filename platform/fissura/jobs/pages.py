from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from fissura.accounts.models import Role
from fissura.jobs.actions import cancel
from fissura.jobs.models import JobState
from fissura.web.pages import ProjectRequest, go_back, project_page


@project_page(Role.ADMIN)
@require_GET
def jobs(request: ProjectRequest) -> HttpResponse:
    shown = request.project.jobs.select_related("created_by").defer("params", "result")
    if (state := request.GET.get("state")) in JobState.values:
        shown = shown.filter(state=state)
    page = Paginator(shown.order_by("-pk"), 30).get_page(request.GET.get("page"))
    return render(request, "jobs/jobs.html", {"page": page, "states": JobState, "state": state})


@project_page(Role.ADMIN)
@require_POST
def cancel_job(request: ProjectRequest, pk: int) -> HttpResponse:
    cancel(get_object_or_404(request.project.jobs, pk=pk))
    return go_back(request)
