"""Who may enter a project. Pages and API both pass through `enter_project`."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from fissura.accounts.models import Membership, Project, Role, User
from fissura.prepared import prepared


def enter_project(user: User, slug: str, needed: Role) -> tuple[Project, Role]:
    if user.is_superuser:
        return get_object_or_404(Project, slug=slug), Role.ADMIN
    if (found := next(iter(_memberships(user.pk, slug)), None)) is None:
        raise Http404  # not 403, which would reveal that the project exists
    role = Role(found.role)
    if not role.includes(needed):
        raise PermissionDenied(f"This needs the {needed.value} role in {found.project}.")
    return found.project, role


def projects_of(user: User) -> QuerySet[Project]:
    projects = Project.objects.order_by("name")
    return projects if user.is_superuser else projects.filter(memberships__user=user)


def people_with(role: Role, project: Project) -> QuerySet[User]:
    """Everyone who can act in the project with at least this role."""
    enough = [held for held in Role if held.includes(role)]
    members = project.memberships.filter(role__in=enough).values("user")
    return User.objects.filter(Q(pk__in=members) | Q(is_superuser=True), is_active=True)


@prepared
def _memberships(user_id: int, slug: str) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user_id, project__slug=slug).select_related("project")
