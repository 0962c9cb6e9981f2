from typing import Any

from rest_framework import serializers

MAX_ID = 2**53  # JavaScript holds it exactly, and neither database overflows on it


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ID, **options)
