from typing import Any

from django.http import HttpRequest

from fissura.accounts.models import Project, Role
from learning.versions.lookup import waiting_version
from learning.versions.models import Version


def candidate_for(project: Project, role: Role) -> Version | None:
    return waiting_version(project) if role.includes(Role.EXPERT) else None


def waiting_candidate(request: HttpRequest) -> dict[str, Any]:
    """Lets the navigation tell experts that a candidate waits for them."""
    project, role = getattr(request, "project", None), getattr(request, "role", None)
    return {"candidate_waiting": candidate_for(project, role)} if project and role else {}
