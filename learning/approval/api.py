from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from fissura.accounts.models import Role
from fissura.api.paging import NewestFirst
from fissura.api.views import ProjectView
from fissura.jobs.api import JobSerializer
from learning.approval import deciding
from learning.approval.models import Decision
from learning.approval.reports import report_by_id, report_to_show, request_report
from learning.approval.serializers import (
    ApprovalSerializer,
    DecisionCommentSerializer,
    DecisionSerializer,
    ReportSerializer,
)
from learning.versions.api import VersionView


class VersionReport(VersionView):
    @extend_schema(responses=ReportSerializer)
    def get(self, request: Request, **kwargs: str) -> Response:
        """A candidate against the active model, or the report that a model was decided on.

        Not found until the comparison has been made.
        """
        if not (report := report_to_show(self.get_object())):
            raise Http404
        return Response(ReportSerializer(report).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Compare a candidate again, on today's blind labels."""
        job = request_report(self.get_object(), self.user)
        return Response(JobSerializer(job).data, status=202)


class Approve(VersionView):
    @extend_schema(request=ApprovalSerializer, responses=DecisionSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        version, sent = self.get_object(), self.valid(ApprovalSerializer)
        report = report_by_id(version, sent["report"])
        decision = deciding.approve(report, self.user, sent["comment"])
        return Response(DecisionSerializer(decision).data)


class Reject(VersionView):
    @extend_schema(request=DecisionCommentSerializer, responses=DecisionSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        version, sent = self.get_object(), self.valid(DecisionCommentSerializer)
        return Response(DecisionSerializer(deciding.reject(version, self.user, **sent)).data)


class RollBack(VersionView):
    @extend_schema(request=DecisionCommentSerializer, responses=DecisionSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        version, sent = self.get_object(), self.valid(DecisionCommentSerializer)
        return Response(DecisionSerializer(deciding.roll_back(version, self.user, **sent)).data)


class DecisionList(ProjectView[Decision], generics.ListAPIView[Decision]):
    read_role = Role.EXPERT
    queryset = Decision.objects.select_related("version", "replaced", "user")
    serializer_class = DecisionSerializer
    pagination_class = NewestFirst
