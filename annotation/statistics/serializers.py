from typing import Any

from rest_framework import serializers

from annotation.classes.models import GridFeature
from annotation.queue.models import Steering
from annotation.statistics.columns import BY_CLASS, GENERAL
from annotation.statistics.queries import FURTHEST_STATION_M, LONGEST_EVALUATION_M, TableQuery
from fissura.api.ids import id_field


class PagedTableQuery(TableQuery):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)


class FiguresSerializer(serializers.Serializer[Any]):
    """Null means that there is no answer. Figures by class leave out those nobody looked for."""

    road = serializers.CharField(allow_null=True)
    section = serializers.CharField(allow_null=True)
    direction = serializers.CharField(allow_blank=True)
    survey = serializers.CharField(allow_null=True)
    date = serializers.DateField(allow_null=True)
    synthetic = serializers.BooleanField(allow_null=True)
    road_id = serializers.IntegerField(allow_null=True)
    section_id = serializers.IntegerField(allow_null=True)
    survey_id = serializers.IntegerField(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        general = {
            column.name: serializers.FloatField(allow_null=True, help_text=column.full_title)
            for column in GENERAL
        }
        by_class = {
            name: serializers.DictField(child=serializers.FloatField()) for name in BY_CLASS
        }
        return {**super().get_fields(), **general, **by_class}


class FiguresPageSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    total = FiguresSerializer(allow_null=True)
    results = FiguresSerializer(many=True)


class MapSerializer(serializers.Serializer[Any]):
    unplaced = serializers.IntegerField(help_text="Sections with neither GPS nor a centre line.")
    sections = serializers.ListField(
        child=serializers.ListField(child=serializers.JSONField(allow_null=True)),
        help_text="Each is section id, survey id, road, name, value, the value in words, and line.",
    )


class FindingSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField(allow_null=True, help_text="A share of all cells, or metres.")
    examined = serializers.FloatField(help_text="The share of cells that labels cover.")
    complete = serializers.BooleanField(help_text="If not, value and grade are lower bounds.")
    grade = serializers.FloatField(allow_null=True)


class EvaluationSerializer(serializers.Serializer[Any]):
    from_m = serializers.IntegerField()
    to_m = serializers.IntegerField()
    features = serializers.DictField(child=FindingSerializer())
    crack_length = FindingSerializer()
    grade = FindingSerializer()


class GridSerializer(serializers.Serializer[Any]):
    survey = serializers.IntegerField()
    missing = serializers.ListField(child=serializers.CharField(), help_text="What a grid needs.")
    lanes = serializers.DictField(child=EvaluationSerializer(many=True))


def _station() -> serializers.FloatField:
    return serializers.FloatField(
        min_value=-FURTHEST_STATION_M, max_value=FURTHEST_STATION_M, allow_null=True
    )


class SectionSettingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    start_m = _station()
    end_m = _station()
    mode = serializers.ChoiceField(Steering.Mode.choices)
    assignees = serializers.ListField(child=id_field(), max_length=1000)


class GradingSerializer(serializers.Serializer[Any]):
    length_m = serializers.IntegerField(min_value=1, max_value=LONGEST_EVALUATION_M)
    limits = serializers.DictField(
        child=serializers.ListField(
            child=serializers.FloatField(min_value=0, max_value=10**6), min_length=3, max_length=3
        ),
        help_text=f"By feature ({', '.join(GridFeature.values)}): the values that earn 1.5, 3.5 "
        "and 4.5, in per cent of cells, or for ONA in metres per 100 m.",
    )


class LinesImportedSerializer(serializers.Serializer[Any]):
    sections = serializers.IntegerField()
    unmatched = serializers.ListField(child=serializers.CharField())
