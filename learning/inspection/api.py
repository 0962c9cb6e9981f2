from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.roads.models import Survey
from fissura.accounts.models import Role
from fissura.api.views import FileView, ProjectView
from fissura.errors import InputError
from learning.inspection.auditing import look_at, start_audit
from learning.inspection.closing import finish_audit, reopen
from learning.inspection.models import Audit
from learning.inspection.serializers import AuditSerializer, RecallSerializer, StandingSerializer


class SurveyView(ProjectView[Survey]):
    read_role = Role.ANNOTATOR
    write_role = Role.EXPERT
    queryset = Survey.objects.all()


class Inspection(SurveyView):
    @extend_schema(parameters=[RecallSerializer], responses=StandingSerializer)
    def get(self, request: Request, **kwargs: str) -> Response:
        """Progress, what is left, and the audit that the recall would need."""
        survey, asked = self.get_object(), self.valid(RecallSerializer, request.query_params)
        return Response(StandingSerializer(look_at(survey, asked["recall"])).data)


class StartAudit(SurveyView):
    @extend_schema(request=RecallSerializer, responses={201: AuditSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Draw an audit. The survey's inspect order then serves its frames first, blind."""
        audit = start_audit(self.get_object(), self.valid(RecallSerializer)["recall"], self.user)
        return Response(AuditSerializer(audit).data, status.HTTP_201_CREATED)


class Reopen(SurveyView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Go on inspecting a closed survey. The record of its closing stays."""
        reopen(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class AuditView(ProjectView[Audit]):
    read_role = Role.ANNOTATOR
    write_role = Role.EXPERT
    queryset = Audit.objects.select_related("scorer").defer("drawn")
    serializer_class = AuditSerializer
    project_field = "survey__project"


class AuditList(AuditView, generics.ListAPIView[Audit]):
    pass


class AuditDetail(AuditView, generics.RetrieveAPIView[Audit]):
    pass


class FinishAudit(AuditView):
    @extend_schema(request=None)
    def post(self, request: Request, **kwargs: str) -> Response:
        """Close the survey if the audit passes. Unanswered frames count as damaged."""
        return Response(AuditSerializer(finish_audit(self.get_object(), self.user)).data)


class FrameList(FileView, AuditView):
    read_role = Role.EXPERT

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, **kwargs: str) -> FileResponse:
        """Each frame's outcome and label revisions, as they were at closing."""
        audit = self.get_object()
        if not audit.frame_list:
            raise Http404
        name = f"inspection-{audit.survey_id}-{audit.look}.csv"
        try:
            file = default_storage.open(audit.frame_list)
        except FileNotFoundError as error:
            raise InputError("The list's file is missing. Restore it from a backup.") from error
        return FileResponse(file, as_attachment=True, filename=name)
