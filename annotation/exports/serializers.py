from typing import Any

from rest_framework import serializers

from annotation.exports.models import Export
from annotation.exports.options import FORMATS, STATES
from fissura.jobs.api import JobSerializer


class ExportOptionsSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(FORMATS)
    survey = serializers.IntegerField(min_value=1, max_value=2**62, required=False, allow_null=True)
    sections = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), max_length=500, required=False
    )
    state = serializers.ChoiceField(STATES, required=False)
    test_share = serializers.FloatField(min_value=0, max_value=0.5, required=False)
    images = serializers.BooleanField(required=False)
    predictions = serializers.BooleanField(required=False)


class ExportSerializer(serializers.ModelSerializer[Export]):
    job = JobSerializer(allow_null=True)

    class Meta:
        model = Export
        fields = ["id", "name", "options", "job", "summary", "size", "created_at"]
