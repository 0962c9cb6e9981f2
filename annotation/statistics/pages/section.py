from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.classes.models import GridFeature, LabelClass
from annotation.labels.blindness import note_model_seen
from annotation.queue.models import Steering
from annotation.roads.models import Section
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.columns import GENERAL, class_columns
from annotation.statistics.figures import Kind
from annotation.statistics.grid.cells import Cells
from annotation.statistics.grid.evaluation import evaluate
from annotation.statistics.grid.grading import profile_of
from annotation.statistics.ledger import load_ledger
from annotation.statistics.pages.grid_table import grid_rows
from annotation.statistics.pages.pictures import pictures
from annotation.statistics.pages.strip_chart import StripChart
from annotation.statistics.pages.support import Links, figures_page
from annotation.statistics.pages.tables import table_rows
from annotation.statistics.queries import SectionQuery, parse
from annotation.statistics.records import classes_in
from annotation.statistics.scope import Scope
from annotation.statistics.sections.comparing import compare
from annotation.statistics.sections.strip import Stop, load_stops, usual_distance
from annotation.statistics.sections.surveyed import Surveyed, choose, surveys_of
from fissura.web.pages import ProjectRequest

FRAMES_PER_PAGE = 1500
PICTURES = 9
WORSE_PLACES = 6


@figures_page
def section(request: ProjectRequest, pk: int) -> HttpResponse:
    return render(request, "statistics/section.html", _context(request, pk))


@figures_page
def section_report(request: ProjectRequest, pk: int) -> HttpResponse:
    return render(request, "statistics/report.html", _context(request, pk))


def _context(request: ProjectRequest, pk: int) -> dict[str, Any]:
    query = parse(SectionQuery, request.GET)
    found = get_object_or_404(request.project.sections.select_related("road"), pk=pk)
    surveys = surveys_of(found)
    context = {
        "section": found,
        "surveys": surveys,
        "steering": Steering.objects.filter(section=found).first(),
    }
    if not surveys:
        return context
    now = choose(found, surveys, query.get("survey"))
    other = None
    if query.get("against") not in (None, now.survey.pk):
        other = choose(found, surveys, query["against"])
        if surveys.index(other.survey) < surveys.index(now.survey):
            now, other = other, now  # “worse” always looks forward in time

    page = Paginator(now.frames, FRAMES_PER_PAGE).get_page(request.GET.get("page"))
    stops = load_stops(now.frames[page.start_index() - 1 : page.end_index()], now.survey)
    note_model_seen(stop.id for stop in stops if stop.predicted is not None)
    tree = ClassTree(request.project.classes.all())
    return context | {
        "survey": now.survey,
        "against": other and other.survey,
        "page": page,
        "classes": tree.classes,
        "outside": _frames_outside(found, now),
        **_figures(now),
        **_along_the_road(now, other, stops, tree),
        **_grid(now, other, query.get("length"), stops if page.has_other_pages() else []),
    }


def _figures(now: Surveyed) -> dict[str, Any]:
    project = now.section.project
    scope = Scope(project, now.survey.pk, section=now.section.pk)
    ledger, links = load_ledger(scope), Links(scope)
    by_class = [
        (found, row.by_name)
        for found in classes_in(project, ledger)
        for row in table_rows(ledger, class_columns(found), links)
    ]
    return {
        "figures": next((row.by_name for row in table_rows(ledger, GENERAL, links)), None),
        "by_class": by_class,
        "has_scale": not ledger.sheet.of(Kind.UNSCALED).any(),
        "models": sorted(ledger.sheet.by_subject(Kind.SCORED_BY)),
    }


def _along_the_road(
    now: Surveyed, other: Surveyed | None, stops: list[Stop], tree: ClassTree
) -> dict[str, Any]:
    classes = tree.in_order()
    distress = [found for found in classes if found.pk in tree.distress]
    before = _by_lane(_stops_near(other, stops)) if other else {}
    charts, worse, compared = [], [], 0
    for lane, own in _by_lane(stops).items():
        chart = StripChart(own, classes)
        if lane in now.grids:
            chart.add_grid(now.grids[lane])
        chart.add_prediction()
        if other and chart.has_stations:
            comparison = compare(own, before.get(lane, []), distress)
            chart.add_comparison(other.survey.name, before.get(lane, []), comparison.worse)
            worse += comparison.worse
            compared += comparison.compared
        charts.append(chart)

    places = {place.now.id: place for place in worse}
    worst = _largest([place.now for place in worse], distress, WORSE_PLACES)
    damaged = _largest([stop for stop in stops if stop.state == "damaged"], distress, PICTURES)
    shown = pictures([stop.id for stop in (*damaged, *worst)], now.grids)
    earlier = pictures([places[stop.id].before.id for stop in worst], other.grids if other else {})
    return {
        "charts": charts,
        "pictures": [(shown[stop.id], _names(stop, classes)) for stop in damaged],
        "compared": compared,
        "worse_count": len(worse),
        "worse": [(places[s.id], earlier[places[s.id].before.id], shown[s.id]) for s in worst],
    }


def _grid(
    now: Surveyed, other: Surveyed | None, length: int | None, window: list[Stop]
) -> dict[str, Any]:
    """Where the page shows only a `window` of the section's frames, the table follows it."""
    profile = profile_of(now.section.project)
    length = length or profile.length_m
    tables = {}
    for lane, cells in now.grids.items():
        before = []
        if other and lane in other.grids:
            same_lane = [tally for tally in other.tallies if tally.lane == lane]
            before = evaluate(Cells(cells.extent, same_lane), profile, length)
        evaluations = evaluate(cells, profile, length)
        near = [
            index
            for index, one in enumerate(evaluations)
            if not window or (one.to_m > window[0].position and one.from_m <= window[-1].position)
        ]
        tables[lane] = grid_rows(
            [evaluations[n] for n in near], [before[n] for n in near if before]
        )
    return {
        "grid_tables": list(tables.items()),
        "features": [label.split(": ") for label in GridFeature.labels],
        "length": length,
        "is_graded": bool(profile.limits),
        "is_example": profile.pk is None,
        "missing": now.missing_for_grid,
    }


def _stops_near(other: Surveyed, stops: list[Stop]) -> list[Stop]:
    margin = max(usual_distance(stops), stops[0].length)
    span = (stops[0].position - margin, stops[-1].position + margin)
    return load_stops(other.frames.filter(position__range=span), other.survey)


def _by_lane(stops: Iterable[Stop]) -> dict[str, list[Stop]]:
    lanes = defaultdict(list)
    for stop in stops:
        lanes[stop.lane].append(stop)
    return dict(sorted(lanes.items()))


def _largest(stops: list[Stop], classes: list[LabelClass], how_many: int) -> list[Stop]:
    """Those with the most damage, in order along the road."""
    by_size = sorted(stops, key=lambda stop: -sum(stop.share(found.pk) for found in classes))
    return sorted(by_size[:how_many], key=lambda stop: stop.position)


def _names(stop: Stop, classes: list[LabelClass]) -> list[LabelClass]:
    return [found for found in classes if stop.of(Kind.FOUND, found.pk)]


def _frames_outside(section: Section, now: Surveyed) -> int:
    if section.start_m is None or section.end_m is None:
        return 0
    stationed = now.frames.filter(station_m__isnull=False)
    return stationed.exclude(station_m__range=(section.start_m, section.end_m)).count()
