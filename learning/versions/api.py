from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from fissura.accounts.models import Role
from fissura.api.paging import NewestFirst
from fissura.api.views import FileView, ProjectView
from fissura.jobs.api import JobSerializer
from learning.scoring.requesting import resume_scoring
from learning.status import status_of
from learning.training.models import Plan, plan_of
from learning.training.requesting import request_training
from learning.versions import serializers
from learning.versions.exchange import exported_file, import_version
from learning.versions.models import Version


class VersionView(ProjectView[Version]):
    read_role = write_role = Role.EXPERT
    queryset = Version.objects.select_related("project", "parent")
    serializer_class = serializers.VersionSerializer
    lookup_field = "number"


class VersionList(VersionView, generics.ListAPIView[Version]):
    pagination_class = NewestFirst
    parser_classes = [MultiPartParser]
    filterset_fields = ["state", "is_active"]

    @extend_schema(
        request=serializers.ModelUploadSerializer, responses={201: serializers.VersionSerializer}
    )
    def post(self, request: Request, **kwargs: str) -> Response:
        """Import an exported model as a candidate."""
        upload = self.valid(serializers.ModelUploadSerializer)["file"]
        version = import_version(self.project, upload, self.user)
        return Response(self.get_serializer(version).data, status=201)


class VersionDetail(VersionView, generics.RetrieveAPIView[Version]):
    pass


class VersionFile(FileView, VersionView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, **kwargs: str) -> HttpResponseBase:
        """The model as a safetensors file, for another project or installation."""
        return exported_file(self.get_object())


class LearningStatus(ProjectView[Plan]):
    read_role = Role.ANNOTATOR

    @extend_schema(responses=serializers.LearningStatusSerializer)
    def get(self, request: Request, **kwargs: str) -> Response:
        status = status_of(self.project, self.role)
        return Response(serializers.LearningStatusSerializer(status).data)


class TrainingSettings(ProjectView[Plan], generics.RetrieveUpdateAPIView[Plan]):
    read_role = write_role = Role.EXPERT
    serializer_class = serializers.PlanSerializer
    http_method_names = ["get", "patch", "head", "options"]

    def get_object(self) -> Plan:
        return plan_of(self.project)


class StartTraining(ProjectView[Plan]):
    write_role = Role.EXPERT

    @extend_schema(request=serializers.TrainingSerializer, responses={202: JobSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Train now, on whatever is confirmed."""
        options = self.valid(serializers.TrainingSerializer)
        job = request_training(self.project, self.user, **options)
        return Response(JobSerializer(job).data, status=202)


class StartScoring(ProjectView[Plan]):
    write_role = Role.EXPERT

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Score the frames that lack a score, trying unreadable ones again."""
        return Response(JobSerializer(resume_scoring(self.project, self.user)).data, status=202)
