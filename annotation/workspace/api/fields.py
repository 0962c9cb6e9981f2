"""Serializer fields that requests and responses share."""

import math
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.geometry.shapes import Point
from annotation.labels.serializers import ShapeSerializer
from fissura.api.ids import id_field


def ids_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=id_field(), max_length=500, **options)


class PointsField(serializers.ListField):
    """Checks all points in one go, since a field for each number is slow."""

    child = serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=2)

    def run_child_validation(self, data: Any) -> list[Point]:
        try:
            points = [[float(x), float(y)] for x, y in map(list.copy, data)]
        except (TypeError, ValueError, OverflowError) as error:
            raise serializers.ValidationError("Each point must be two numbers.") from error
        if not all(math.isfinite(x + y) for x, y in points):
            raise serializers.ValidationError("Each point must be finite.")
        return points


class DrawnShapeSerializer(ShapeSerializer):
    points = PointsField()


@extend_schema_field(ShapeSerializer(many=True))
class StoredShapesField(serializers.ReadOnlyField):
    """Shapes are plain data already, and serialising each number again is slow."""
