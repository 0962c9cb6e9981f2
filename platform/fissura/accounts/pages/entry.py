"""Getting in: the first admin, choosing a password, and where people land."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from fissura.accounts.access import projects_of
from fissura.accounts.forms import FirstAdminForm
from fissura.accounts.links import is_first_admin_token, needs_first_admin
from fissura.accounts.models import Role
from fissura.web.forms import posted
from fissura.web.pages import ProjectRequest, UserRequest, project_page

BACKEND = "django.contrib.auth.backends.ModelBackend"

log_in = LoginView.as_view(
    template_name="accounts/login.html", extra_context={"needs_first_admin": needs_first_admin}
)
set_password = PasswordResetConfirmView.as_view(
    template_name="accounts/set_password.html",
    post_reset_login=True,
    post_reset_login_backend=BACKEND,
    success_url=reverse_lazy("home"),
)


@login_not_required
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not is_first_admin_token(token):
        if needs_first_admin():
            raise Http404
        return redirect("home")
    form = FirstAdminForm(posted(request))
    if form.is_valid():
        login(request, form.save(), BACKEND)
        return redirect("home")
    return render(request, "accounts/first_admin.html", {"form": form})


def home(request: UserRequest) -> HttpResponse:
    projects = projects_of(request.user)[:2]
    return redirect("project", projects[0].slug) if len(projects) == 1 else redirect("projects")


@project_page(Role.ANNOTATOR)
def project_home(request: ProjectRequest) -> HttpResponse:
    page = "overview" if request.role.includes(Role.EXPERT) else "workspace"
    return redirect(page, request.project.slug)
