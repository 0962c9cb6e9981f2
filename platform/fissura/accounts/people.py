from django.db import transaction

from fissura.accounts.access import people_with
from fissura.accounts.models import Membership, Project, Role, User
from fissura.errors import InputError


@transaction.atomic
def add_member(project: Project, username: str, role: Role, email: str = "") -> tuple[User, bool]:
    """Add someone to a project. Also says whether their account is new, and so needs a link."""
    user = User.objects.filter(username__iexact=username).first()
    is_new = user is None
    if user is None:
        user = User.objects.create_user(username, email)
    elif project.memberships.filter(user=user).exists():
        raise InputError(f"{user} is already in this project.")
    elif not user.has_usable_password():
        # Another project's admin holds this account's link, and could come in with it.
        raise InputError(f"{user} was invited elsewhere, and must choose a password first.")
    Membership.objects.create(project=project, user=user, role=role)
    return user, is_new


@transaction.atomic
def change_role(membership: Membership, role: Role) -> None:
    membership.role = role
    membership.save()
    _check_an_admin_is_left(membership.project)


@transaction.atomic
def remove_member(membership: Membership) -> None:
    """Their labels stay."""
    membership.delete()
    _check_an_admin_is_left(membership.project)


def _check_an_admin_is_left(project: Project) -> None:
    if not people_with(Role.ADMIN, project).exists():
        raise InputError("A project needs at least one admin.")
