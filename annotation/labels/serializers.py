from typing import Any, get_args

from rest_framework import serializers

from annotation.geometry.shapes import Kind, Origin, Severity
from annotation.labels.models import Revision
from annotation.roads.models import FrameState


class ShapeSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(get_args(Kind))
    class_id = serializers.IntegerField(allow_null=True, help_text="Null: a region to ignore.")
    points = serializers.ListField(child=serializers.ListField(child=serializers.FloatField()))
    origin = serializers.ChoiceField(get_args(Origin), default="drawn")
    width = serializers.FloatField(required=False)
    runs = serializers.ListField(child=serializers.IntegerField(), required=False)
    severity = serializers.ChoiceField(get_args(Severity), required=False)


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    shapes = ShapeSerializer(many=True)
    region = ShapeSerializer(many=True, allow_null=True)
    class_ids = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Revision
        fields = [
            *("id", "key", "frame", "parent", "status", "shapes", "class_ids", "region"),
            *("author", "batch", "blind", "seconds", "created_at", "confirmed_at"),
            *("concern", "question"),
        ]


class FrameLabelsSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(FrameState.choices)
    shapes = ShapeSerializer(many=True, help_text="What the confirmed whole-frame labels mark.")
    labels = RevisionSerializer(many=True, help_text="Confirmed. Later ones overrule earlier ones.")
