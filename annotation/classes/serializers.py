from typing import Any

from rest_framework import serializers

from annotation.classes.models import LabelClass


class ExampleSerializer(serializers.Serializer[Any]):
    url = serializers.CharField()
    caption = serializers.CharField()


class ClassSerializer(serializers.ModelSerializer[LabelClass]):
    parent = serializers.IntegerField(source="parent_id", allow_null=True, required=False)  # type: ignore[assignment]
    examples = ExampleSerializer(source="pictures", many=True, read_only=True)

    class Meta:
        model = LabelClass
        fields = [
            *("id", "name", "colour", "is_distress", "parent", "grid_feature", "guidance"),
            *("archived", "examples"),
        ]
        extra_kwargs = {"colour": {"required": False}}
