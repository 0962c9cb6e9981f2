from typing import Any

from django.http import Http404, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request

from annotation.classes.editing import save_class
from annotation.classes.lookup import next_colour
from annotation.classes.models import ClassExample, LabelClass
from annotation.classes.serializers import ClassSerializer
from fissura.accounts.models import Role
from fissura.api.views import FileView, ProjectView
from fissura.web.files import private_picture


class ClassView(ProjectView[LabelClass]):
    read_role = Role.ANNOTATOR
    queryset = LabelClass.objects.select_related("project").prefetch_related("examples")
    serializer_class = ClassSerializer
    pagination_class = None

    def perform_update(self, serializer: Any) -> None:
        for name, value in serializer.validated_data.items():
            setattr(serializer.instance, name, value)
        save_class(serializer.instance)

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = LabelClass(project=self.project, colour=next_colour(self.project))
        self.perform_update(serializer)


class ClassList(ClassView, generics.ListCreateAPIView[LabelClass]):
    pass


class ClassDetail(ClassView, generics.RetrieveUpdateAPIView[LabelClass]):
    http_method_names = ["get", "patch", "head", "options"]


class ExamplePicture(FileView, ProjectView[ClassExample]):
    read_role = Role.ANNOTATOR
    queryset = ClassExample.objects.all()
    project_field = "label_class__project"

    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, **kwargs: str) -> HttpResponseBase:
        stored = self.get_object().file
        try:
            with stored.open() as file:
                return private_picture(request, stored.name, lambda: (file.read(), "image/jpeg"))
        except FileNotFoundError as error:
            raise Http404 from error
