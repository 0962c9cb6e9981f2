from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from fissura.accounts import people
from fissura.accounts.forms import MemberForm, RoleForm
from fissura.accounts.models import Role, User
from fissura.accounts.pages.installation import password_link_page
from fissura.web.forms import cleaned, posted
from fissura.web.pages import ProjectRequest, project_page


@project_page(Role.ADMIN)
def members(request: ProjectRequest) -> HttpResponse:
    project = request.project
    form = MemberForm(posted(request))
    if form.is_valid():
        person, is_new = people.add_member(project, **form.cleaned_data)
        if is_new:
            return password_link_page(request, person)
        messages.success(request, f"Added {person}, who already had an account.")
        return redirect("members", project.slug)
    context = {
        "form": form,
        "roles": Role,
        "memberships": project.memberships.select_related("user").order_by("user__username"),
        "superusers": User.objects.filter(is_superuser=True, is_active=True).order_by("username"),
    }
    return render(request, "accounts/members.html", context)


@project_page(Role.ADMIN)
@require_POST
def change_member(request: ProjectRequest, pk: int) -> HttpResponse:
    membership = get_object_or_404(request.project.memberships, pk=pk)
    person = membership.user
    if "remove" in request.POST:
        people.remove_member(membership)
        messages.success(request, f"Removed {person}. Their labels stay.")
    else:
        people.change_role(membership, cleaned(RoleForm(request.POST))["role"])
        messages.success(request, f"{person} is now an {membership.role}.")
    return redirect("home") if person == request.user else redirect("members", request.project.slug)
