from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from learning.inspection.models import Audit
from learning.inspection.standing import DEFAULT_RECALL, Standing
from learning.inspection.verdict import Verdict


class RecallSerializer(serializers.Serializer[None]):
    recall = serializers.FloatField(min_value=0.5, max_value=0.99, default=DEFAULT_RECALL)


class VerdictSerializer(serializers.Serializer[Verdict]):
    statement = serializers.CharField()
    passes = serializers.BooleanField()
    recall_proved = serializers.FloatField()
    frames = serializers.IntegerField()
    never_opened = serializers.IntegerField()
    found = serializers.IntegerField()
    most_missed = serializers.IntegerField()
    hits = serializers.IntegerField()
    unanswered = serializers.IntegerField()
    uncovered = serializers.IntegerField()
    not_blind = serializers.IntegerField()


class PinnedClassSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    frames = serializers.IntegerField()


class PinnedSectionSerializer(serializers.Serializer[None]):
    road = serializers.CharField()
    section = serializers.CharField()
    frames = serializers.IntegerField()
    damaged = serializers.IntegerField()
    intact = serializers.IntegerField()
    cleared = serializers.IntegerField()
    classes = PinnedClassSerializer(many=True)


@extend_schema_field(PinnedSectionSerializer(many=True))
class PinnedSections(serializers.JSONField):
    """Passed on as they are stored: a survey can have thousands."""


class AuditSerializer(serializers.ModelSerializer[Audit]):
    model = serializers.IntegerField(source="scorer.number", allow_null=True)
    state = serializers.CharField(help_text="open, passed or failed")
    verdict = VerdictSerializer(allow_null=True)
    sections = PinnedSections(allow_null=True)

    class Meta:
        model = Audit
        fields = [
            *("id", "survey", "look", "level", "recall", "size", "model", "threshold", "state"),
            *("started_at", "finished_at", "verdict", "sections"),
        ]


class EstimateSerializer(serializers.Serializer[None]):
    left = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class AdviceSerializer(serializers.Serializer[None]):
    advice = serializers.CharField(help_text="inspect, audit, read_all or close")
    found = serializers.IntegerField()
    unseen = serializers.IntegerField()
    estimate = EstimateSerializer(allow_null=True)
    audit_now = serializers.IntegerField(allow_null=True)
    inspect_first = serializers.IntegerField()
    audit_then = serializers.IntegerField(allow_null=True)


class StandingSerializer(serializers.Serializer[Standing]):
    recall = serializers.FloatField()
    frames = serializers.IntegerField()
    opened = serializers.IntegerField()
    in_review = serializers.IntegerField()
    unscored = serializers.IntegerField()
    candidates_left = serializers.IntegerField()
    unfamiliar = serializers.BooleanField()
    plan = AdviceSerializer()
    open_audit = AuditSerializer(allow_null=True)
    audit_unanswered = serializers.IntegerField(source="verdict_so_far.unanswered", allow_null=True)
    closing = AuditSerializer(allow_null=True)
    scores_lag = serializers.BooleanField(
        help_text="New scores are still being counted. Figures that rest on scores lag behind."
    )
