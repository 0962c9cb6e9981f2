"""Projects and accounts across the whole installation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from fissura.accounts.forms import ProjectForm, UserForm
from fissura.accounts.links import set_password_path
from fissura.accounts.models import Project, User
from fissura.accounts.projects import create_project, rename_project
from fissura.web.forms import cleaned, posted
from fissura.web.pages import UserRequest, installation_page


def projects(request: UserRequest) -> HttpResponse:
    return render(request, "accounts/projects.html", {"form": ProjectForm()})


@installation_page
@require_POST
def new_project(request: UserRequest) -> HttpResponse:
    project = create_project(cleaned(ProjectForm(request.POST))["name"])
    messages.success(request, f"Created {project}. Add its people, then import a survey.")
    return redirect("members", project.slug)


@installation_page
@require_POST
def rename(request: UserRequest, pk: int) -> HttpResponse:
    rename_project(get_object_or_404(Project, pk=pk), cleaned(ProjectForm(request.POST))["name"])
    messages.success(request, "Renamed.")
    return redirect("projects")


@installation_page
def users(request: UserRequest) -> HttpResponse:
    everyone = User.objects.order_by("username").prefetch_related("memberships__project")
    return render(request, "accounts/users.html", {"people": everyone})


@installation_page
def edit_user(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    form = UserForm(posted(request), instance=person)
    if person == request.user:  # nobody can lock themselves out, so one admin always remains
        form.fields["is_active"].disabled = form.fields["is_superuser"].disabled = True
    if form.is_valid():
        form.save()
        messages.success(request, f"Saved {person}.")
        return redirect("users")
    return render(request, "accounts/user.html", {"form": form, "person": person})


@installation_page
@require_POST
def user_link(request: UserRequest, pk: int) -> HttpResponse:
    return password_link_page(request, get_object_or_404(User, pk=pk))


@never_cache
def password_link_page(request: HttpRequest, person: User) -> HttpResponse:
    link = request.build_absolute_uri(set_password_path(person))
    return render(request, "accounts/link.html", {"person": person, "link": link})
