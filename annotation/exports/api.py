from django.http import FileResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.exports.downloads import delete_export, start_export
from annotation.exports.models import Export
from annotation.exports.options import ExportOptions
from annotation.exports.serializers import ExportOptionsSerializer, ExportSerializer
from fissura.api.paging import NewestFirst
from fissura.api.views import FileView, ProjectView
from fissura.errors import ConflictError


class ExportView(ProjectView[Export]):
    queryset = Export.objects.select_related("job")
    serializer_class = ExportSerializer


class ExportList(ExportView, generics.ListAPIView[Export]):
    pagination_class = NewestFirst

    @extend_schema(request=ExportOptionsSerializer, responses={202: ExportSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Start an export. Once its job is done, fetch `exports/{id}/download/`."""
        options = ExportOptions(**self.valid(ExportOptionsSerializer))
        return Response(ExportSerializer(start_export(self.project, self.user, options)).data, 202)


class ExportDetail(ExportView, generics.RetrieveDestroyAPIView[Export]):
    def perform_destroy(self, instance: Export) -> None:
        delete_export(instance)


class ExportDownload(FileView, ExportView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, **kwargs: str) -> FileResponse:
        export = self.get_object()
        if not export.file:
            raise ConflictError("This export has no archive. See the state of its job.")
        name = f"{slugify(export.name)[:100]}-{export.pk}.zip"
        try:
            return FileResponse(export.file.open("rb"), as_attachment=True, filename=name)
        except FileNotFoundError as error:
            raise ConflictError("This export's archive is gone. Export again.") from error
