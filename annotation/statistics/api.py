from io import BytesIO
from typing import Any

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.queue.models import Steering
from annotation.roads.models import Section
from annotation.statistics import serializers
from annotation.statistics.counting.catching_up import catch_up, catch_up_on_labels
from annotation.statistics.grid.evaluation import evaluate
from annotation.statistics.grid.grading import profile_of, save_profile
from annotation.statistics.ledger import load_ledger
from annotation.statistics.mapping import map_json
from annotation.statistics.queries import GridQuery, MapQuery, ScopeQuery, scope_from
from annotation.statistics.records import columns_in, columns_of, find_column, records, sorted_rows
from annotation.statistics.reports import REPORTS, write_report
from annotation.statistics.sections.centre_lines import import_centre_lines
from annotation.statistics.sections.editing import save_section
from annotation.statistics.sections.surveyed import choose, surveys_of
from fissura.accounts.models import Role, User
from fissura.api.views import FileView, ProjectView


class StatisticsView(ProjectView[Section]):
    read_role = Role.EXPERT
    queryset = Section.objects.all()
    pagination_class = None

    def counted(self, query: type[Any], *, as_page: bool = False) -> Any:
        """The query's parameters, once the figures are exact, or as exact as a page needs."""
        parameters = self.valid(query, self.request.query_params)
        (catch_up_on_labels if as_page else catch_up)(self.project.pk)
        return parameters


class Figures(StatisticsView):
    @extend_schema(
        operation_id="statistics_list",
        parameters=[serializers.PagedTableQuery],
        responses=serializers.FiguresPageSerializer,
    )
    def get(self, request: Request, **kwargs: str) -> Response:
        """The figures of each section or road, and their total."""
        query = self.counted(serializers.PagedTableQuery)
        ledger = load_ledger(scope_from(self.project, query))
        total = ledger.total()
        columns = columns_in(self.project, total)
        listed = ledger.by_road() if query["by"] == "road" else ledger
        rows = sorted_rows(listed, columns, query["sort"])[query["offset"] :][: query["limit"]]
        return Response(
            {
                "count": len(listed),
                "total": next(iter(records(total, columns)), None),
                "results": records(listed.take(rows), columns),
            }
        )


class Map(StatisticsView):
    @extend_schema(parameters=[MapQuery], responses=serializers.MapSerializer)
    def get(self, request: Request, **kwargs: str) -> HttpResponse:
        """Each section's line and one figure, compactly. For a GIS, take the GeoJSON report."""
        query = self.counted(MapQuery, as_page=True)
        scope = scope_from(self.project, query)
        column = find_column(columns_of(self.project.classes.all()), query["figure"])
        body = map_json(scope, column)
        return HttpResponse(body, content_type="application/json")


class Report(FileView, StatisticsView):
    @extend_schema(
        parameters=[ScopeQuery, OpenApiParameter("name", location="path", enum=list(REPORTS))],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, name: str, **kwargs: str) -> HttpResponseBase:
        """The figures as a file."""
        if name not in REPORTS:
            raise Http404
        report = write_report(name, scope_from(self.project, self.counted(ScopeQuery)))
        return FileResponse(
            BytesIO(report),
            as_attachment=True,
            filename=f"{self.project.slug}-{name}",
            content_type=REPORTS[name].content_type,
        )


class Grid(StatisticsView):
    @extend_schema(parameters=[GridQuery], responses=serializers.GridSerializer)
    def get(self, request: Request, **kwargs: str) -> Response:
        """The FGSV features of one survey of a section, by lane and evaluation length."""
        section, query = self.get_object(), self.counted(GridQuery, as_page=True)
        surveyed = choose(section, surveys_of(section), query.get("survey"))
        profile = profile_of(self.project)
        length = query.get("length", profile.length_m)
        lanes = {lane: evaluate(cells, profile, length) for lane, cells in surveyed.grids.items()}
        grid = {"survey": surveyed.survey.pk, "missing": surveyed.missing_for_grid, "lanes": lanes}
        return Response(serializers.GridSerializer(grid).data)


class SectionSettings(StatisticsView):
    serializer_class = serializers.SectionSettingsSerializer

    def get(self, request: Request, **kwargs: str) -> Response:
        """A section's name, bounds and place in the queue."""
        return Response(self._settings(self.get_object()))

    def patch(self, request: Request, **kwargs: str) -> Response:
        section = self.get_object()
        sent = self.get_serializer(data=request.data, partial=True)
        sent.is_valid(raise_exception=True)
        wanted = self._settings(section) | sent.validated_data
        for name in ("name", "start_m", "end_m"):
            setattr(section, name, wanted[name])
        save_section(section, wanted["mode"], [User(pk=pk) for pk in wanted["assignees"]])
        return Response(self._settings(section))

    def _settings(self, section: Section) -> dict[str, Any]:
        steering = Steering.objects.filter(section=section).first()
        return {
            "name": section.name,
            "start_m": section.start_m,
            "end_m": section.end_m,
            "mode": steering.mode if steering else Steering.Mode.NORMAL,
            "assignees": list(steering.assignees.values_list("pk", flat=True)) if steering else [],
        }


class Grading(StatisticsView):
    serializer_class = serializers.GradingSerializer

    def get(self, request: Request, **kwargs: str) -> Response:
        """The evaluation length, and the limits behind the grades."""
        return Response(self.get_serializer(profile_of(self.project)).data)

    def put(self, request: Request, **kwargs: str) -> Response:
        profile = save_profile(self.project, **self.valid(serializers.GradingSerializer))
        return Response(self.get_serializer(profile).data)


class CentreLines(StatisticsView):
    @extend_schema(request=OpenApiTypes.OBJECT, responses=serializers.LinesImportedSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        """Set sections' lines from GeoJSON features that have a `section` property."""
        return Response(import_centre_lines(self.project, request.data)._asdict())
