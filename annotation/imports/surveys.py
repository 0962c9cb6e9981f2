"""A survey's settings: one check for survey.json, the page and the API."""

from typing import Any

from rest_framework import serializers

from annotation.formats.files import File, Pile, parse_json
from annotation.formats.outlines import area_of
from annotation.geometry.shapes import Point
from annotation.roads.models import Survey
from annotation.roads.serializers import SurveySerializer
from fissura.errors import InputError

_SMALLEST_REGION = 0.001  # of the frame


def _share(**options: Any) -> serializers.FloatField:
    return serializers.FloatField(min_value=0, max_value=1, **options)


class SurveySettingsSerializer(SurveySerializer):
    mm_per_pixel = serializers.FloatField(
        min_value=0.01, max_value=1000, required=False, allow_null=True
    )
    lane_left = _share(required=False, allow_null=True)
    lane_right = _share(required=False, allow_null=True)
    roi = serializers.ListField(
        child=serializers.ListField(child=_share(), min_length=2, max_length=2),
        max_length=200,
        required=False,
        allow_null=True,
    )

    def validate_roi(self, roi: list[Point] | None) -> list[Point] | None:
        if roi is not None and (len(roi) < 3 or area_of(roi) < _SMALLEST_REGION):
            raise serializers.ValidationError(
                "The region of interest needs three or more corners around a part of the frame."
            )
        return roi

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        left, right = (
            attrs.get(edge, getattr(self.instance, edge, None))
            for edge in ("lane_left", "lane_right")
        )
        if (left is None) != (right is None) or (left is not None and left >= right):
            raise serializers.ValidationError("Give both lane edges, the left one first.")
        if isinstance(self.instance, Survey):
            others = self.instance.project.surveys.exclude(pk=self.instance.pk)
            if others.filter(name=attrs.get("name")).exists():
                raise serializers.ValidationError("Another survey has this name.")
        return attrs


def checked_settings(given: object, source: str, survey: Survey | None = None) -> dict[str, Any]:
    """A refusal names the `source` and its field, if there is a source."""
    serializer = SurveySettingsSerializer(survey, data=given, partial=True)
    if not serializer.is_valid():
        field, reasons = next(iter(serializer.errors.items()))
        reason = reasons[0] if isinstance(reasons, list) else "Give points as shares from 0 to 1."
        where = source if field == "non_field_errors" else f"{source}, {field}"
        raise InputError(f"{where}: {reason}" if source else reason)
    return dict(serializer.validated_data)


def read_description(file: File | None, pile: Pile) -> dict[str, Any]:
    if file is None:
        return {}
    try:
        document = parse_json(file)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    settings = checked_settings(document, file.name)
    for key in sorted(document.keys() - {*SurveySerializer.Meta.fields}):
        pile.report("note", file.name, f"“{key}” is no setting of a survey, and is not used.")
    return settings
