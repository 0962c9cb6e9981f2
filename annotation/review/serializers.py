from typing import Any

from rest_framework import serializers

from annotation.review.deciding import DECISIONS, MAX_COMMENT
from annotation.review.inbox import KINDS
from annotation.review.models import Doubt, Review, ReviewPolicy


class ItemSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(KINDS))
    frame = serializers.IntegerField()
    revision = serializers.IntegerField(allow_null=True)


class InboxSerializer(serializers.Serializer[Any]):
    items = ItemSerializer(many=True)
    more = serializers.IntegerField(help_text="How many wait behind these.")
    done_today = serializers.IntegerField()


class DecisionSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(list(DECISIONS))
    comment = serializers.CharField(max_length=MAX_COMMENT, allow_blank=True, default="")


class ReviewSerializer(serializers.ModelSerializer[Review]):
    class Meta:
        model = Review
        fields = ["id", "revision", "reviewer", "verdict", "comment", "created_at"]


class PolicySerializer(serializers.ModelSerializer[ReviewPolicy]):
    class Meta:
        model = ReviewPolicy
        fields = ["confirm", "spot_check_percent", "second_opinion_percent", "minutes_a_day"]


class PersonQualitySerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField(source="person.pk")
    name = serializers.CharField(source="person")
    labels = serializers.IntegerField()
    withdrawn = serializers.IntegerField()
    seconds = serializers.FloatField(allow_null=True, help_text="Median for a recent frame.")
    checked = serializers.IntegerField(help_text="Labels that an expert checked at random.")
    passed = serializers.IntegerField()
    compared = serializers.IntegerField(help_text="Frames that someone else labelled as well.")
    agreement = serializers.FloatField(allow_null=True)


class DoubtSerializer(serializers.ModelSerializer[Doubt]):
    frame = serializers.IntegerField(source="revision.frame_id")

    class Meta:
        model = Doubt
        fields = ["revision", "frame", "strength", "sees_more"]


class WithdrawalSerializer(serializers.Serializer[Any]):
    author = serializers.IntegerField(min_value=1, max_value=2**53)
    since = serializers.DateField(allow_null=True, default=None)
    undo = serializers.BooleanField(default=False, help_text="Put withdrawn labels back.")
