from typing import Any

from rest_framework import serializers

from annotation.formats.text import CODE_PAGES
from annotation.imports.models import ImportBatch
from annotation.imports.options import NO_LABELS
from annotation.imports.uploads import MAX_FILE_BYTES
from fissura.jobs.api import JobSerializer


class ImportSerializer(serializers.ModelSerializer[ImportBatch]):
    job = JobSerializer(allow_null=True)

    class Meta:
        model = ImportBatch
        fields = ["id", "name", "state", "survey", "job", "created_at"]


class ImportDetailSerializer(ImportSerializer):
    class Meta(ImportSerializer.Meta):
        fields = [*ImportSerializer.Meta.fields, "options", "summary"]


class NewImportSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200, default="", help_text="Of what will be uploaded.")
    folder = serializers.CharField(
        max_length=2000, default="", help_text="On the server, under FISSURA_IMPORT_ROOTS."
    )


class PieceSerializer(serializers.Serializer[Any]):
    path = serializers.CharField(max_length=1000, trim_whitespace=False)
    size = serializers.IntegerField(
        min_value=0, max_value=MAX_FILE_BYTES, help_text="Of the whole file, in bytes."
    )
    offset = serializers.IntegerField(min_value=0, max_value=MAX_FILE_BYTES, default=0)


class UploadedFileSerializer(serializers.Serializer[Any]):
    path = serializers.CharField()
    size = serializers.IntegerField()
    received = serializers.IntegerField()


def _positive(least: float, **options: Any) -> serializers.FloatField:
    return serializers.FloatField(min_value=least, max_value=10**7, required=False, **options)


class ChoicesSerializer(serializers.Serializer[Any]):
    """The options of `fissura import`, less those that name files on the server."""

    dry_run = serializers.BooleanField(default=False)
    survey = serializers.CharField(max_length=200, required=False, allow_blank=True)
    date = serializers.RegexField(r"\A\d{4}-\d\d-\d\d\Z", required=False, allow_blank=True)
    labels = serializers.ChoiceField([NO_LABELS], required=False, allow_blank=True)
    class_map = serializers.DictField(child=serializers.CharField(max_length=100), required=False)
    empty = serializers.ChoiceField(["unlabelled", "intact"], required=False)
    drawn_on = serializers.ChoiceField(["upright", "stored"], required=False, allow_blank=True)
    encoding = serializers.ChoiceField(list(CODE_PAGES), required=False, allow_blank=True)
    suggested = serializers.BooleanField(required=False)
    link = serializers.BooleanField(required=False)
    every_seconds = _positive(0.001, allow_null=True)
    every_metres = _positive(0.001, allow_null=True)
    section_metres = _positive(10)

    def validate_class_map(self, class_map: dict[str, str]) -> dict[str, str]:
        if not all(name.isprintable() for name in class_map):
            raise serializers.ValidationError("Class names must be plain text.")
        return class_map
