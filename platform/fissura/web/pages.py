from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from fissura.accounts.access import enter_project
from fissura.accounts.models import Project, Role, User
from fissura.errors import InputError
from fissura.web.errors import error_page

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    user: User


class ProjectRequest(UserRequest):
    project: Project
    role: Role


def project_page(needed: Role) -> Callable[[View], View]:
    """Admit members with at least this role, and put project and role on the request."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: ProjectRequest, project: str, **kwargs: Any) -> HttpResponseBase:
            request.project, request.role = enter_project(request.user, project, needed)
            return _showing_input_errors(view, request, kwargs)

        return guarded

    return decorate


def installation_page(view: View) -> View:
    @wraps(view)
    def guarded(request: UserRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied("Only an admin of the whole installation can do this.")
        return _showing_input_errors(view, request, kwargs)

    return guarded


def go_back(request: HttpRequest) -> HttpResponseRedirect:
    """Redirect to the page that a form was sent from."""
    came_from = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
    return HttpResponseRedirect(came_from if is_ours else "/")


def _showing_input_errors(
    view: View, request: HttpRequest, kwargs: dict[str, Any]
) -> HttpResponseBase:
    try:
        return view(request, **kwargs)
    except InputError as error:
        if request.method != "POST":
            return error_page(request, 400, "invalid", "That did not work", str(error))
        messages.error(request, str(error))
        return go_back(request)
