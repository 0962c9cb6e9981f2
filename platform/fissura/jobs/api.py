from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from fissura.accounts.models import Role
from fissura.api.paging import NewestFirst
from fissura.api.views import ProjectView
from fissura.jobs.actions import cancel
from fissura.jobs.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = [
            *("id", "kind", "title", "state", "done", "total", "step", "result", "error"),
            *("created_at", "started_at", "finished_at"),
        ]


class JobView(ProjectView[Job]):
    read_role = Role.EXPERT
    queryset = Job.objects.all()
    serializer_class = JobSerializer


class JobList(JobView, generics.ListAPIView[Job]):
    pagination_class = NewestFirst
    filterset_fields = ["kind", "state"]


class JobDetail(JobView, generics.RetrieveAPIView[Job]):
    pass


class JobCancel(JobView):
    @extend_schema(request=None)
    def post(self, request: Request, **kwargs: str) -> Response:
        job = self.get_object()
        cancel(job)
        return Response(JobSerializer(job).data)
