from typing import Any

from django.http import HttpResponseBase
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request

from annotation.geometry.raster import Window
from annotation.images.browser import for_browser
from annotation.roads import serializers
from annotation.roads.models import Frame, Road, Section, Survey
from annotation.roads.pictures import frame_bytes, reduced_jpeg
from fissura.accounts.models import Role
from fissura.api.filters import IdFilter
from fissura.api.views import FileView, ProjectView
from fissura.errors import InputError
from fissura.web.files import private_picture


class RoadList(ProjectView[Road], generics.ListAPIView[Road]):
    read_role = Role.ANNOTATOR
    queryset = Road.objects.all()
    serializer_class = serializers.RoadSerializer


class SectionFilter(filters.FilterSet):  # type: ignore[misc]
    road = IdFilter()


class SectionList(ProjectView[Section], generics.ListAPIView[Section]):
    read_role = Role.ANNOTATOR
    queryset = Section.objects.all()
    serializer_class = serializers.SectionSerializer
    filterset_class = SectionFilter


class SurveyList(ProjectView[Survey], generics.ListAPIView[Survey]):
    read_role = Role.ANNOTATOR
    queryset = Survey.objects.all()
    serializer_class = serializers.SurveySerializer


class FrameFilter(filters.FilterSet):  # type: ignore[misc]
    survey = IdFilter()
    section = IdFilter()

    class Meta:
        model = Frame
        fields = ["state", "role", "lane", "path"]


class FrameView(ProjectView[Frame]):
    read_role = Role.ANNOTATOR
    queryset = Frame.objects.all()
    serializer_class = serializers.FrameSerializer


class FrameList(FrameView, generics.ListAPIView[Frame]):
    filterset_class = FrameFilter


class FrameDetail(FrameView, generics.RetrieveAPIView[Frame]):
    pass


class FrameImage(FileView, FrameView):
    @extend_schema(
        parameters=[serializers.PictureQuerySerializer],
        responses={(200, "image/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, **kwargs: str) -> HttpResponseBase:
        """The upright image: whole, or cropped and reduced."""
        frame = self.get_object()
        query = self.valid(serializers.PictureQuerySerializer, request.query_params)
        return private_picture(request, frame.sha256[:12], lambda: _picture(frame, query))


def _picture(frame: Frame, query: dict[str, Any]) -> tuple[bytes, str]:
    data = frame_bytes(frame)
    if not query:
        return for_browser(data)
    window = None
    if "crop" in query:
        window = Window(0, 0, frame.width, frame.height).around(*map(int, query["crop"].split(",")))
        if window is None:
            raise InputError("The crop lies outside the frame.")
    return reduced_jpeg(data, query.get("size", 4096), window), "image/jpeg"
