from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.labels.models import Revision
from annotation.labels.serializers import ShapeSerializer
from annotation.roads.models import Frame


@extend_schema_field(ShapeSerializer(many=True))
class ShapesField(serializers.ReadOnlyField):
    """Shapes are plain data already, and serialising each number again is slow."""


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


def _points() -> serializers.ListField:
    return serializers.ListField(child=serializers.ListField(child=serializers.FloatField()))


class PlaceSerializer(serializers.Serializer[Frame]):
    id = serializers.IntegerField()
    path = serializers.CharField()
    sha256 = serializers.CharField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    survey = serializers.CharField()
    road = serializers.CharField(source="section.road")
    section = serializers.CharField()
    lane = serializers.CharField()
    station_m = serializers.FloatField(allow_null=True)
    roi = serializers.JSONField(
        source="survey.roi", help_text="The region of interest in shares of the size, or null."
    )


class StartSerializer(serializers.Serializer[Any]):
    key = serializers.UUIDField()
    shapes = ShapesField()


class DraftSerializer(serializers.Serializer[Any]):
    parent_key = serializers.UUIDField(allow_null=True)
    shapes = ShapesField()


class SuggestionsSerializer(serializers.Serializer[Any]):
    model = serializers.IntegerField()
    thresholds = serializers.DictField(child=serializers.FloatField(), help_text="By class id.")
    shapes = ShapesField()


class TaskSerializer(serializers.Serializer[Any]):
    frame = PlaceSerializer()
    assignment = serializers.IntegerField(source="assignment.pk", allow_null=True)
    purpose = serializers.CharField()
    reason = serializers.CharField()
    blind = serializers.BooleanField()
    class_ids = _ids(help_text="The classes that are asked for.")
    start = StartSerializer(allow_null=True, help_text="The label to correct.")
    suggestions = SuggestionsSerializer(allow_null=True)
    draft = DraftSerializer(allow_null=True)


class PatchSerializer(serializers.Serializer[Any]):
    frame = PlaceSerializer()
    assignment = serializers.IntegerField(source="assignment.pk")
    class_id = serializers.IntegerField()
    region = ShapeSerializer()
    shapes = ShapesField()


class HeldSerializer(serializers.Serializer[Any]):
    held = _ids()
    outdated = _ids(help_text="Held, but chosen by an order that has since changed.")


class ReceiptSerializer(serializers.ModelSerializer[Revision]):
    class Meta:
        model = Revision
        fields = ["id", "key", "frame", "status", "blind"]


class HeatSerializer(serializers.Serializer[Any]):
    cell = serializers.FloatField(help_text="The side of one of the pictures' pixels in the frame.")
    probability = serializers.CharField(help_text="A PNG as a data URL.")
    uncertainty = serializers.CharField(help_text="A PNG as a data URL.")
    least_certain = _points()


class NeighbourSerializer(serializers.ModelSerializer[Frame]):
    class Meta:
        model = Frame
        fields = ["id", "path", "sha256", "station_m", "state"]


class LineSerializer(serializers.Serializer[Any]):
    points = _points()
