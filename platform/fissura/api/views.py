from typing import Any, TypeVar

from django.db.models import Model
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from fissura.accounts.access import enter_project
from fissura.accounts.models import Project, Role, User

M = TypeVar("M", bound=Model)


class ProjectView(GenericAPIView[M]):
    """An endpoint inside a project. Unless it says otherwise, only admins may use it."""

    read_role = Role.ADMIN
    write_role = Role.ADMIN
    # The path from the queryset's model to its project, by which every lookup is confined.
    project_field = "project"

    user: User
    project: Project
    role: Role

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.user, User)
        needed = self.read_role if request.method in SAFE_METHODS else self.write_role
        self.user = request.user
        self.project, self.role = enter_project(self.user, kwargs["project"], needed)

    def get_queryset(self) -> Any:
        queryset = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return queryset.none()
        return queryset.filter(**{self.project_field: self.project})

    def valid(self, serializer: type[BaseSerializer[Any]], data: Any = None) -> Any:
        """The request's body (or `data`) as validated by the serializer."""
        bound = serializer(
            data=self.request.data if data is None else data, context=self.get_serializer_context()
        )
        bound.is_valid(raise_exception=True)
        return bound.validated_data


class FileView(APIView):
    """Mix in where the answer is a file, so that a client may ask for its type in `Accept`."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)
