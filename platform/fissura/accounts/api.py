from typing import Any

from rest_framework import generics, serializers

from fissura.accounts.access import projects_of
from fissura.accounts.models import Membership, Project, Role, User
from fissura.api.views import ProjectView


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = ["slug", "name"]


class ProjectList(generics.ListAPIView[Project]):
    """The projects that you are in. Other addresses take a project's `slug`."""

    queryset = Project.objects.none()
    serializer_class = ProjectSerializer

    def get_queryset(self) -> Any:
        assert isinstance(self.request.user, User)
        return projects_of(self.request.user)


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["user", "username", "role"]


class MemberList(ProjectView[Membership], generics.ListAPIView[Membership]):
    read_role = Role.EXPERT
    queryset = Membership.objects.select_related("user")
    serializer_class = MemberSerializer
