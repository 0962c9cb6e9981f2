from typing import Any

from rest_framework import serializers

from learning.status import Status
from learning.training.models import SETTINGS, Plan
from learning.versions.models import Version


class VersionSerializer(serializers.ModelSerializer[Version]):
    parent_number = serializers.IntegerField(source="parent.number", allow_null=True)

    class Meta:
        model = Version
        fields = [
            *("number", "is_active", "state", "origin", "parent_number", "network"),
            *("class_ids", "thresholds", "distress_threshold", "calibrated"),
            *("labelled_frames", "created_at"),
        ]


class ModelUploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class PlanSerializer(serializers.ModelSerializer[Plan]):
    class Meta:
        model = Plan
        fields = SETTINGS


class TrainingSerializer(serializers.Serializer[Any]):
    from_scratch = serializers.BooleanField(default=False)


class ScoringProgressSerializer(serializers.Serializer[Any]):
    done = serializers.IntegerField()
    total = serializers.IntegerField()


class WaitingCandidateSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    url = serializers.CharField(source="get_absolute_url")


class LearningStatusSerializer(serializers.Serializer[Status]):
    active_model = serializers.IntegerField(source="active.number", allow_null=True)
    labels_until_training = serializers.IntegerField(allow_null=True)
    blind_labels_until_verdict = serializers.IntegerField(allow_null=True)
    training = serializers.SerializerMethodField()
    scoring = ScoringProgressSerializer(allow_null=True)
    candidate = WaitingCandidateSerializer(allow_null=True)

    def get_training(self, status: Status) -> bool:
        return status.training is not None
