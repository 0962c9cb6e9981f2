from typing import Any

from django.http import HttpRequest

from fissura.accounts.access import projects_of
from fissura.accounts.models import Role, User


def navigation(request: HttpRequest) -> dict[str, Any]:
    theme = request.COOKIES.get("theme")
    context: dict[str, Any] = {"theme": theme if theme in ("light", "dark") else ""}
    if isinstance(request.user, User):
        context["projects"] = projects_of(request.user)
    if project := getattr(request, "project", None):
        role: Role = request.role  # type: ignore[attr-defined]
        context |= {
            "project": project,
            "is_expert": role.includes(Role.EXPERT),
            "is_admin": role.includes(Role.ADMIN),
        }
    return context
