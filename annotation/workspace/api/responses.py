from typing import Any

from rest_framework import serializers

from annotation.labels.models import Revision
from annotation.labels.serializers import ShapeSerializer
from annotation.roads.models import Frame
from annotation.workspace.api.fields import (
    PointsField,
    StoredShapesField,
    ids_field,
)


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
    shapes = StoredShapesField()


class DraftSerializer(serializers.Serializer[Any]):
    parent_key = serializers.UUIDField(allow_null=True)
    shapes = StoredShapesField()


class SuggestionsSerializer(serializers.Serializer[Any]):
    model = serializers.IntegerField()
    thresholds = serializers.DictField(child=serializers.FloatField(), help_text="By class id.")
    shapes = StoredShapesField()


class TaskSerializer(serializers.Serializer[Any]):
    frame = PlaceSerializer()
    assignment = serializers.IntegerField(source="brief.assignment.pk", allow_null=True)
    purpose = serializers.CharField(source="brief.purpose")
    reason = serializers.CharField(source="brief.reason")
    blind = serializers.BooleanField()
    class_ids = ids_field(help_text="The classes that are asked for.")
    offered_class_ids = ids_field(help_text="The classes that can be drawn.")
    start = StartSerializer(
        source="brief.start", allow_null=True, help_text="The label to correct."
    )
    suggestions = SuggestionsSerializer(allow_null=True)
    draft = DraftSerializer(allow_null=True)


class PatchSerializer(serializers.Serializer[Any]):
    frame = PlaceSerializer()
    assignment = serializers.IntegerField(source="assignment.pk")
    class_id = serializers.IntegerField()
    region = ShapeSerializer()
    shapes = StoredShapesField()


class HeldSerializer(serializers.Serializer[Any]):
    held = ids_field()
    outdated = ids_field(help_text="Held, but chosen by an order that has since changed.")


class ReceiptSerializer(serializers.ModelSerializer[Revision]):
    class Meta:
        model = Revision
        fields = ["id", "key", "frame", "status", "blind"]


class HeatSerializer(serializers.Serializer[Any]):
    cell = serializers.FloatField(help_text="The side of one of the pictures' pixels in the frame.")
    probability = serializers.CharField(help_text="A PNG as a data URL.")
    uncertainty = serializers.CharField(help_text="A PNG as a data URL.")
    least_certain = PointsField()


class NeighbourSerializer(serializers.ModelSerializer[Frame]):
    class Meta:
        model = Frame
        fields = ["id", "path", "sha256", "station_m", "state"]


class LineSerializer(serializers.Serializer[Any]):
    points = PointsField()
