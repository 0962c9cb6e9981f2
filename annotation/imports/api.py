from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.imports import serializers, starting, uploads
from annotation.imports.models import ImportBatch
from annotation.imports.surveys import SurveySettingsSerializer
from annotation.roads.models import Survey
from fissura.accounts.models import Role
from fissura.api.paging import NewestFirst
from fissura.api.views import ProjectView


class ImportView(ProjectView[ImportBatch]):
    queryset = ImportBatch.objects.select_related("job").defer("summary")
    serializer_class = serializers.ImportSerializer


class ImportList(ImportView, generics.ListAPIView[ImportBatch]):
    pagination_class = NewestFirst
    filterset_fields = ["state"]

    @extend_schema(
        request=serializers.NewImportSerializer, responses={201: serializers.ImportSerializer}
    )
    def post(self, request: Request, **kwargs: str) -> Response:
        """Open a draft. Upload to `files/` unless it names a folder, then call `start/`."""
        given = self.valid(serializers.NewImportSerializer)
        batch = starting.create_draft(self.project, self.user, **given)
        return Response(serializers.ImportSerializer(batch).data, 201)


class ImportDetail(ImportView, generics.RetrieveDestroyAPIView[ImportBatch]):
    serializer_class = serializers.ImportDetailSerializer

    def perform_destroy(self, instance: ImportBatch) -> None:
        starting.discard_draft(instance)


class ImportFiles(ImportView):
    pagination_class = None

    @extend_schema(responses=serializers.UploadedFileSerializer(many=True))
    def get(self, request: Request, **kwargs: str) -> Response:
        """How much of each file has arrived, for an upload to go on from."""
        return Response(uploads.received(self.get_object()))

    @extend_schema(
        parameters=[serializers.PieceSerializer],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=serializers.UploadedFileSerializer,
    )
    def put(self, request: Request, **kwargs: str) -> Response:
        """Add the next piece of a file, of up to 16 MiB."""
        batch, given = (
            self.get_object(),
            self.valid(serializers.PieceSerializer, request.query_params),
        )
        data = request.stream.read(uploads.MAX_PIECE_BYTES + 1) if request.stream else b""
        received = uploads.add_piece(batch, given["path"], given["size"], given["offset"], data)
        return Response({"path": given["path"], "size": given["size"], "received": received})


class ImportStart(ImportView):
    @extend_schema(
        request=serializers.ChoicesSerializer, responses={202: serializers.ImportSerializer}
    )
    def post(self, request: Request, **kwargs: str) -> Response:
        """Import, preview with `dry_run`, or resume. The summary appears when the job is done."""
        batch, choices = self.get_object(), self.valid(serializers.ChoicesSerializer)
        dry_run = choices.pop("dry_run")
        starting.start_import(batch, self.user, choices, dry_run)
        return Response(serializers.ImportSerializer(batch).data, 202)


class ImportUndo(ImportView):
    @extend_schema(request=None, responses={202: serializers.ImportSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        batch = self.get_object()
        starting.start_undo(batch, self.user)
        return Response(serializers.ImportSerializer(batch).data, 202)


class SurveyDetail(ProjectView[Survey], generics.RetrieveUpdateAPIView[Survey]):
    read_role = Role.ANNOTATOR
    queryset = Survey.objects.all()
    serializer_class = SurveySettingsSerializer
    http_method_names = ["get", "patch", "head", "options"]
