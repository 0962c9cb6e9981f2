from typing import Any

from rest_framework import serializers

from annotation.geometry.shapes import MAX_SHAPES
from annotation.workspace.api.fields import DrawnShapeSerializer, ids_field
from annotation.workspace.suggesting import NEUTRAL
from fissura.api.ids import id_field

_WEEK_IN_SECONDS = 7 * 24 * 3600


def _shapes(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=DrawnShapeSerializer(), max_length=MAX_SHAPES, **options)


def _point() -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=2)


class StrictnessSerializer(serializers.Serializer[Any]):
    strictness = serializers.FloatField(
        min_value=0.02,
        max_value=0.98,
        default=NEUTRAL,
        help_text="0.5 uses the model's own thresholds. More gives fewer suggestions.",
    )


class ClaimSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=10, default=1)
    survey = id_field(
        allow_null=True, default=None, help_text="Follow this survey's inspect order."
    )
    resume = serializers.BooleanField(default=False, help_text="Begin with frames already held.")


class PatchClaimSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=48, default=24)
    resume = serializers.BooleanField(default=False, help_text="Begin with patches already held.")


class LeasesSerializer(serializers.Serializer[Any]):
    renew = ids_field(default=list)
    release = ids_field(default=list)


class DrawingSerializer(serializers.Serializer[Any]):
    shapes = _shapes()
    assignment = id_field(allow_null=True, default=None)
    parent_key = serializers.UUIDField(
        allow_null=True, default=None, help_text="The key of the revision that this corrects."
    )


class SubmitSerializer(DrawingSerializer):
    key = serializers.UUIDField(help_text="Chosen by the client, so that a repeat is harmless.")
    class_ids = ids_field(help_text="The classes that the label covers.")
    region = _shapes(allow_null=True, default=None, help_text="Makes the label a partial one.")
    suggestions_shown = serializers.IntegerField(min_value=0, max_value=MAX_SHAPES, default=0)
    seconds = serializers.FloatField(min_value=0, max_value=_WEEK_IN_SECONDS, default=0)
    question = serializers.CharField(max_length=1000, allow_blank=True, default="")


class SkipSerializer(serializers.Serializer[Any]):
    assignment = id_field()
    reason = serializers.CharField(max_length=300)


class TraceSerializer(serializers.Serializer[Any]):
    start = _point()
    end = _point()
