from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from fissura.accounts.models import Role
from fissura.api.views import ProjectView
from fissura.errors import ConflictError


class OtherPersonError(ConflictError):
    code = "other_person"


class WorkspaceView(ProjectView[Frame]):
    read_role = write_role = Role.ANNOTATOR
    queryset = Frame.objects.all()
    filter_backends = ()
    pagination_class = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # A page left open on a shared computer must not send its work in the next person's name.
        if request.headers.get("Fissura-User") not in (None, str(request.user.pk)):
            self.check_permissions(request)
            raise OtherPersonError("Someone else has logged in on this browser.")
        super().initial(request, *args, **kwargs)

    def own_assignment(self, frame: Frame, pk: int | None) -> Assignment | None:
        return None if pk is None else get_object_or_404(frame.assignments, pk=pk, user=self.user)
