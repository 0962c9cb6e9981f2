from typing import Any

from rest_framework import serializers

from annotation.roads.models import Frame, Road, Section, Survey


class RoadSerializer(serializers.ModelSerializer[Road]):
    class Meta:
        model = Road
        fields = ["id", "name"]


class SectionSerializer(serializers.ModelSerializer[Section]):
    class Meta:
        model = Section
        fields = ["id", "road", "name", "direction", "start_m", "end_m"]


class SurveySerializer(serializers.ModelSerializer[Survey]):
    class Meta:
        model = Survey
        fields = [
            *("id", "name", "date", "synthetic", "view", "mm_per_pixel"),
            *("lane_left", "lane_right", "roi"),
        ]


class FrameSerializer(serializers.ModelSerializer[Frame]):
    class Meta:
        model = Frame
        fields = [
            *("id", "survey", "section", "path", "sha256", "width", "height", "station_m"),
            *("lane", "latitude", "longitude", "taken_at", "role", "state"),
        ]


class PictureQuerySerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField(
        min_value=16, max_value=4096, required=False, help_text="Reduce to this longest side."
    )
    crop = serializers.RegexField(
        r"^\d{1,6}(,\d{1,6}){3}$", required=False, help_text="left,top,right,bottom in pixels."
    )
