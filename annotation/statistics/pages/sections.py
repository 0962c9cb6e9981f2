from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from annotation.queue.models import Steering
from annotation.statistics.columns import Column
from annotation.statistics.figures import Kind
from annotation.statistics.ledger import Ledger, load_ledger
from annotation.statistics.pages.support import Links, figures_page, filter_choices
from annotation.statistics.pages.tables import table_rows
from annotation.statistics.queries import TableQuery, parse, scope_from
from annotation.statistics.records import columns_in, sorted_rows
from fissura.web.pages import ProjectRequest

ROWS_PER_PAGE = 50

# Each tab's title and figures.
VIEWS = {
    "summary": ("Summary", "length_m frames confirmed_share intact damaged frames_by_class"),
    "progress": ("Progress", "length_m frames labelled confirmed in_review confirmed_share"),
    "marks": ("Marks", "frames damaged damaged_share_at_least marks_by_class"),
    "area": ("Area", "length_m confirmed_share area_m2_by_class pixels_by_class"),
    "predicted": (
        "Predicted",
        "scored predicted_damaged predicted_share mean_uncertainty predicted_by_class",
    ),
    "work": ("Work", "labelled suggestions_shown acceptance annotators seconds"),
}


@figures_page
def sections(request: ProjectRequest) -> HttpResponse:
    query = parse(TableQuery, request.GET)
    scope = scope_from(request.project, query)
    view = request.GET["view"] if request.GET.get("view") in VIEWS else "summary"
    ledger = load_ledger(scope)
    total = ledger.total()
    every_column = columns_in(request.project, total)
    columns = _shown(every_column, view, total)

    listed = ledger.by_road() if query["by"] == "road" else ledger
    order = sorted_rows(listed, every_column, query["sort"])
    page = Paginator(order, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    links = Links(scope)
    rows = table_rows(listed.take(list(page)), columns, links)
    steered = Steering.objects.filter(section__in=[row.line.section_id for row in rows])
    steering = {found.section_id: found for found in steered}
    context = {
        "query": query,
        "view": view,
        "views": {name: title for name, (title, _) in VIEWS.items()},
        "groups": [(group, len(list(own))) for group, own in groupby(columns, _group_title)],
        "headings": [(column, f"-{column.slug}") for column in columns],
        "page": page,
        "rows": [(row, steering.get(row.line.section_id or 0)) for row in rows],
        "total": next(iter(table_rows(total, columns, links)), None),
        "models": sorted(total.sheet.by_subject(Kind.SCORED_BY)),
        "in_pixels": any(column.name == "pixels_by_class" for column in columns),
    }
    return render(request, "statistics/sections.html", filter_choices(scope) | context)


def _shown(columns: list[Column], view: str, total: Ledger) -> list[Column]:
    """Areas are in square metres if any survey has a scale, and otherwise in pixels."""
    has_scale = (total.sheet.of(Kind.UNSCALED) < total.sheet.of(Kind.FRAMES)).any()
    names = VIEWS[view][1].split()
    hidden = "pixels_by_class" if has_scale else "area_m2_by_class"
    return [column for column in columns if column.name in names and column.name != hidden]


def _group_title(column: Column) -> str:
    if column.label_class:
        return f"{column.group} {column.title.lower()} by class"
    return column.group
