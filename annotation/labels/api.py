from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django_filters import rest_framework as filters
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.labels.models import Revision
from annotation.labels.reading import confirmed_labels, standing_shapes
from annotation.labels.serializers import FrameLabelsSerializer, RevisionSerializer
from annotation.roads.models import Frame
from fissura.accounts.models import Role
from fissura.api.filters import IdFilter
from fissura.api.views import ProjectView


class SectionFilter(IdFilter):
    def filter(self, revisions: QuerySet[Revision], pk: int | None) -> QuerySet[Revision]:
        # With a join, SQLite would start from every revision of the project.
        in_section = Revision.objects.filter(frame__section=pk).values("pk")
        return revisions if pk is None else revisions.filter(pk__in=in_section)


class SurveyFilter(IdFilter):
    def filter(self, revisions: QuerySet[Revision], pk: int | None) -> QuerySet[Revision]:
        in_survey = Frame.objects.filter(pk=OuterRef("frame"), survey=pk)
        return revisions if pk is None else revisions.filter(Exists(in_survey))


class RevisionFilter(filters.FilterSet):  # type: ignore[misc]
    frame = IdFilter()
    survey = SurveyFilter()
    section = SectionFilter()
    author = IdFilter()
    batch = IdFilter()

    class Meta:
        model = Revision
        fields = ["status", "blind"]


class RevisionView(ProjectView[Revision]):
    read_role = Role.ANNOTATOR
    queryset = Revision.objects.all()
    serializer_class = RevisionSerializer


class RevisionList(RevisionView, generics.ListAPIView[Revision]):
    """Every answer ever given. Only those with the status `confirmed` count."""

    filterset_class = RevisionFilter

    def get_queryset(self) -> Any:
        if not self.request.query_params.get("survey"):
            return super().get_queryset()
        # `+ 0` has SQLite walk along the ids, and not look up the frame of every revision.
        return Revision.objects.alias(owner=F("project") + 0).filter(owner=self.project.pk)


class RevisionDetail(RevisionView, generics.RetrieveAPIView[Revision]):
    pass


class FrameLabels(ProjectView[Frame]):
    read_role = Role.ANNOTATOR
    queryset = Frame.objects.all()
    serializer_class = FrameLabelsSerializer

    def get(self, request: Request, **kwargs: str) -> Response:
        """What is confirmed about a frame. An unlabelled frame has no shapes, but is not intact."""
        frame = self.get_object()
        labels = confirmed_labels([frame.pk])[frame.pk]
        found = {"state": frame.state, "shapes": standing_shapes(labels), "labels": labels}
        return Response(FrameLabelsSerializer(found).data)
