from collections.abc import Mapping
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from annotation.statistics.counting.catching_up import catch_up_for_page
from annotation.statistics.ledger import Line
from annotation.statistics.scope import LATEST, Scope
from fissura.accounts.models import Role
from fissura.web.pages import ProjectRequest, View, project_page

_PREDICTIONS_BEHIND = (
    "New scores are still being counted, so the predicted figures lag a little behind them. "
    "All other figures are exact."
)
_MOST_ROADS_OFFERED = 300


def counted_first(view: View) -> View:
    """Figures are exact or not shown: while much is left to count, the page says so instead."""

    @wraps(view)
    def counted(request: ProjectRequest, **kwargs: Any) -> HttpResponseBase:
        backlog = catch_up_for_page(request.project.pk)
        if backlog.changes:
            return render(request, "statistics/counting.html", {"left": backlog.changes})
        if backlog.predictions:
            messages.info(request, _PREDICTIONS_BEHIND)
        return view(request, **kwargs)

    return counted


def figures_page(view: View) -> View:
    return project_page(Role.EXPERT)(require_GET(counted_first(view)))


def filter_choices(scope: Scope) -> dict[str, Any]:
    project = scope.project
    roads = list(
        project.roads.order_by("name")[: _MOST_ROADS_OFFERED + 1].values_list("pk", "name")
    )
    if len(roads) > _MOST_ROADS_OFFERED:  # too many for a menu: the search finds them
        roads = list(project.roads.filter(pk=scope.road or 0).values_list("pk", "name"))
    lanes = Scope(project).tallies().exclude(lane="").values_list("lane", flat=True)
    return {
        "scope": scope,
        "surveys": list(project.surveys.order_by("-date", "-pk")),
        "roads": roads,
        "lanes": sorted(lanes.distinct()),
    }


class Links:
    """Addresses for many rows, without resolving a URL for each."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._gallery = reverse("gallery", args=[scope.project.slug])
        self._sections = reverse("sections", args=[scope.project.slug])

    def section(self, line: Line) -> str:
        return f"{self._sections}{line.section_id}/?survey={line.survey_id}"

    def frames(self, line: Line, which: Mapping[str, str | int]) -> str:
        """Empty where the gallery cannot show exactly the frames that were counted."""
        scope = self._scope
        is_narrowed = scope.since or scope.until or (scope.lane and scope.survey == LATEST)
        if line.survey_id is None and is_narrowed:
            return ""
        if scope.search and not line.section_id:
            return ""
        place = {
            "survey": line.survey_id,
            "latest": int(line.survey_id is None and scope.survey == LATEST),
            "road": None if line.section_id else line.road_id or scope.road,
            "section": line.section_id or scope.section,
            "lane": scope.lane,
        }
        given = {name: value for name, value in place.items() if value}
        return f"{self._gallery}?{urlencode({**given, **which})}"
