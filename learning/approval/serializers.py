from typing import Any

from rest_framework import serializers

from fissura.api.ids import id_field
from learning.approval.deciding import MOST_COMMENT
from learning.approval.models import Decision, Report


class ReportSerializer(serializers.ModelSerializer[Report]):
    model = serializers.IntegerField(source="version.number")
    baseline = serializers.IntegerField(source="baseline.number", allow_null=True)

    class Meta:
        model = Report
        fields = [
            *("id", "model", "baseline", "verdict", "reason"),
            *("f1", "gain", "figures", "created_at"),
        ]


class DecisionSerializer(serializers.ModelSerializer[Decision]):
    model = serializers.IntegerField(source="version.number")
    replaced = serializers.IntegerField(source="replaced.number", allow_null=True)
    user = serializers.CharField(source="user.username", allow_null=True)

    class Meta:
        model = Decision
        fields = ["id", "model", "action", "replaced", "report", "user", "comment", "created_at"]


class DecisionCommentSerializer(serializers.Serializer[Any]):
    comment = serializers.CharField(max_length=MOST_COMMENT, allow_blank=True, default="")


class ApprovalSerializer(DecisionCommentSerializer):
    report = id_field(help_text="The id of the report that you decide on.")
