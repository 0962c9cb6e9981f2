"""The query parameters that pages and API share."""

from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from annotation.statistics.scope import EVERY, LATEST, Scope
from fissura.accounts.models import Project
from fissura.api.ids import id_field
from fissura.errors import InputError

LONGEST_EVALUATION_M = 10_000
FURTHEST_STATION_M = 100_000_000


class ScopeQuery(serializers.Serializer[Any]):
    survey = serializers.RegexField(
        rf"^({LATEST}|{EVERY}|[0-9]{{1,15}})$",
        default=LATEST,
        help_text="An id; `latest` for each section's latest; `all` to add surveys together.",
    )
    road = id_field(required=False)
    section = id_field(required=False)
    lane = serializers.CharField(max_length=40, required=False)
    since = serializers.DateField(required=False, help_text="The earliest date of a survey.")
    until = serializers.DateField(required=False, help_text="The latest date of a survey.")
    search = serializers.CharField(max_length=200, required=False, help_text="Part of a name.")


class TableQuery(ScopeQuery):
    by = serializers.ChoiceField(["section", "road"], default="section")
    sort = serializers.CharField(
        max_length=60, default="name", help_text="A figure, as in `-frames` or `frames_by_class.3`."
    )


class MapQuery(ScopeQuery):
    figure = serializers.CharField(max_length=60, default="damaged_share_at_least")


class GridQuery(serializers.Serializer[Any]):
    survey = id_field(required=False, help_text="By default the section's latest.")
    length = serializers.IntegerField(
        min_value=1, max_value=LONGEST_EVALUATION_M, required=False, help_text="Of an evaluation."
    )


class SectionQuery(GridQuery):
    against = id_field(required=False)


def parse(query: type[serializers.Serializer[Any]], parameters: QueryDict) -> dict[str, Any]:
    bound = query(data=parameters)
    if not bound.is_valid():
        name, [problem, *_] = next(iter(bound.errors.items()))
        raise InputError(f"The “{name}” in the address is not valid. {problem}")
    return dict(bound.validated_data)


def scope_from(project: Project, query: dict[str, Any]) -> Scope:
    values = {name: query[name] for name in ScopeQuery._declared_fields if name in query}
    if values["survey"].isdigit():
        values["survey"] = int(values["survey"])
    return Scope(project, **values)
