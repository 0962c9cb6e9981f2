from io import BytesIO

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
from fissura.api.views import FileView, ProjectView
from fissura.errors import InputError
from fissura.web.files import private_file


class RoadList(ProjectView[Road], generics.ListAPIView[Road]):
    read_role = Role.ANNOTATOR
    queryset = Road.objects.all()
    serializer_class = serializers.RoadSerializer


class SectionFilter(filters.FilterSet):  # type: ignore[misc]
    road = filters.NumberFilter()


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
    survey = filters.NumberFilter()
    section = filters.NumberFilter()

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
        data = frame_bytes(frame)
        if not query:
            data, content_type = for_browser(data)
            return private_file(BytesIO(data), content_type)
        window: Window | None = Window(0, 0, frame.width, frame.height)
        if window and "crop" in query:
            window = window.around(*map(int, query["crop"].split(",")))
        if window is None:
            raise InputError("The crop lies outside the frame.")
        picture = reduced_jpeg(data, query.get("size", 4096), window)
        return private_file(BytesIO(picture), "image/jpeg")
