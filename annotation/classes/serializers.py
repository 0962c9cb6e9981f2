from django.urls import reverse
from rest_framework import serializers

from annotation.classes.models import ClassExample, LabelClass


class ExampleSerializer(serializers.ModelSerializer[ClassExample]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = ClassExample
        fields = ["url", "caption"]

    def get_url(self, example: ClassExample) -> str:
        return reverse("api-class-example", args=[example.label_class.project.slug, example.pk])


class ClassSerializer(serializers.ModelSerializer[LabelClass]):
    parent = serializers.IntegerField(source="parent_id", allow_null=True, required=False)  # type: ignore[assignment]
    examples = ExampleSerializer(many=True, read_only=True)

    class Meta:
        model = LabelClass
        fields = [
            *("id", "name", "colour", "is_distress", "parent", "grid_feature", "guidance"),
            *("archived", "examples"),
        ]
        extra_kwargs = {"colour": {"required": False}}
