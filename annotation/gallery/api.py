from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.gallery.forms import GalleryForm
from annotation.gallery.search import search
from annotation.gallery.tiles import tiles_for
from annotation.labels.serializers import ShapeSerializer
from annotation.roads.models import Frame
from annotation.roads.serializers import FrameSerializer
from fissura.accounts.models import Role
from fissura.api.views import ProjectView

_PARAMETERS = [OpenApiParameter(name) for name in (*GalleryForm.base_fields, "class", "page")]


class TileSerializer(serializers.Serializer[Any]):
    frame = FrameSerializer()
    shapes = ShapeSerializer(many=True, help_text="From confirmed labels.")
    distress = serializers.FloatField(allow_null=True, help_text="Only under a model's filter.")


class GallerySerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField()
    is_exact = serializers.BooleanField(help_text="Otherwise there are at least `total`.")
    is_up_to_date = serializers.BooleanField(help_text="Otherwise changes are still being counted.")
    page = serializers.IntegerField(source="page.number")
    has_next = serializers.BooleanField(source="page.has_next")
    results = TileSerializer(many=True)


class Gallery(ProjectView[Frame]):
    read_role = Role.ANNOTATOR
    serializer_class = GallerySerializer

    @extend_schema(parameters=_PARAMETERS)
    def get(self, request: Request, **kwargs: str) -> Response:
        """The frames behind a figure, with the filters of the Frames page."""
        wish = GalleryForm(self.project, request.query_params).wish()
        found = search(self.project, wish, request.query_params.get("page"))
        tiles = tiles_for(found.frame_ids, wish.asks_the_model)
        body = {**found._asdict(), "total": found.total, "results": tiles}
        return Response(GallerySerializer(body).data)
