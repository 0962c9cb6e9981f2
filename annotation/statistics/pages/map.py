from itertools import groupby

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from annotation.statistics.columns import PROGRESS, WORK, Column
from annotation.statistics.forms import CentreLinesForm
from annotation.statistics.pages.support import figures_page, filter_choices
from annotation.statistics.queries import MapQuery, parse, scope_from
from annotation.statistics.records import columns_of, find_column
from annotation.statistics.sections.centre_lines import import_centre_lines, read_geojson
from fissura.accounts.models import Role
from fissura.web.forms import cleaned
from fissura.web.pages import ProjectRequest, project_page

_NAMES_SHOWN = 5


@figures_page
def section_map(request: ProjectRequest) -> HttpResponse:
    query = parse(MapQuery, request.GET)
    columns = columns_of(request.project.classes.all())
    offered = sorted(columns, key=_menu_group)
    context = {
        "figure": find_column(columns, query["figure"]),
        "figures": [
            (own[0].group, own) for own in (list(g) for _, g in groupby(offered, _menu_group))
        ],
        "tiles": {"url": settings.MAP_TILE_URL, "credit": settings.MAP_TILE_CREDIT},
        "form": CentreLinesForm(),
    }
    choices = filter_choices(scope_from(request.project, query))
    return render(request, "statistics/map.html", choices | context)


def _menu_group(column: Column) -> tuple[bool, bool, str]:
    return column.group == WORK, column.group != PROGRESS, column.group


@project_page(Role.ADMIN)
@require_POST
def add_centre_lines(request: ProjectRequest) -> HttpResponse:
    file = cleaned(CentreLinesForm(request.POST, request.FILES))["file"]
    sections, unmatched = import_centre_lines(request.project, read_geojson(file))
    messages.success(request, f"Saved the line of {sections:,} section{pluralize(sections)}.")
    if unmatched:
        names = ", ".join(name[:60] for name in unmatched[:_NAMES_SHOWN])
        more = " and others" if len(unmatched) > _NAMES_SHOWN else ""
        messages.warning(request, f"No section was found for {names}{more}.")
    return redirect("map", request.project.slug)
