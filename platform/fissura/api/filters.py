from django import forms
from django.core.validators import MaxValueValidator
from django_filters import rest_framework as filters

from fissura.api.ids import MAX_ID


class IdFilter(filters.NumberFilter):  # type: ignore[misc]
    """Filters by a related row's id. A model choice would reveal which ids other projects use."""

    field_class = forms.IntegerField

    def __init__(self, field_name: str | None = None) -> None:
        super().__init__(field_name, min_value=0)

    def get_max_validator(self) -> MaxValueValidator:
        return MaxValueValidator(MAX_ID)
