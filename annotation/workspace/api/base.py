from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from rest_framework.request import Request

from annotation.queue.models import Assignment
from annotation.roads.models import Frame
from fissura.accounts.models import Role
from fissura.api.ids import MAX_ID
from fissura.api.views import M, ProjectView
from fissura.errors import ConflictError
from fissura.prepared import prepared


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

    def get_object(self) -> Frame:
        pk = self.kwargs["pk"]
        return _only(_frames(self.project.pk, pk) if pk <= MAX_ID else [])

    def own_assignment(self, frame: Frame, pk: int) -> Assignment:
        return _only(_assignments(pk, frame.pk, self.user.pk))


def _only(rows: list[M]) -> M:
    if not rows:
        raise Http404
    return rows[0]


@prepared
def _frames(project_id: int, pk: int) -> QuerySet[Frame]:
    return Frame.objects.filter(project=project_id, pk=pk)


@prepared
def _assignments(pk: int, frame_id: int, user_id: int) -> QuerySet[Assignment]:
    return Assignment.objects.filter(pk=pk, frame=frame_id, user=user_id)
