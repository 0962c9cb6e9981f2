"""The files that go to the road authority."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from annotation.classes.models import GridFeature
from annotation.statistics.columns import Column
from annotation.statistics.grid.evaluation import Evaluation, Finding, evaluate
from annotation.statistics.grid.grading import profile_of
from annotation.statistics.grid.lanes import grids
from annotation.statistics.ledger import Ledger, load_ledger
from annotation.statistics.mapping import geojson, lines_of
from annotation.statistics.records import columns_in, describe, records
from annotation.statistics.scope import Scope
from annotation.statistics.spreadsheets import Value, csv_bytes, xlsx_bytes

Rows = Iterator[list[Value]]

_PLACE = ("road", "section", "direction", "survey", "date", "synthetic")
_NOTES = [
    "Confirmed figures come from labels that people made or imported. Predicted figures are a "
    "model’s opinion of the unlabelled frames. The two are never added together.",
    "Shares are of all frames or cells, so they are lower bounds until everything is labelled.",
    "An empty cell means that nobody has looked for this, or that the survey has no scale.",
    "A class includes its children. Grid figures count overlapping frames once.",
    "Grades follow the project’s own profile; with only synthetic surveys and no profile, they use "
    "made-up limits. No conformity with ZTV ZEB-StB is claimed.",
]


class Report(NamedTuple):
    content_type: str
    write: Callable[[Scope, Ledger, list[Column]], bytes]


def write_report(name: str, scope: Scope) -> bytes:
    ledger = load_ledger(scope).in_name_order()
    return REPORTS[name].write(scope, ledger, columns_in(scope.project, ledger))


def _figure_rows(ledger: Ledger, columns: list[Column]) -> Rows:
    titles = [c.full_title + (f" ({c.unit.symbol})" if c.unit.symbol else "") for c in columns]
    yield [*map(str.capitalize, _PLACE), *titles]
    for row, figures in enumerate(zip(*(column.values(ledger) for column in columns), strict=True)):
        yield [*_place(ledger, row), *figures]


def _place(ledger: Ledger, row: int) -> list[Value]:
    described = describe(ledger.lines[row], ledger)
    described["synthetic"] = {True: "yes", False: "no", None: None}[described["synthetic"]]
    return [described[name] for name in _PLACE]


def _grid_rows(scope: Scope, ledger: Ledger) -> Rows:
    titles = [f"{name} ({'m' if name == 'ONA' else '0 to 1'})" for name in GridFeature.values]
    yield [
        *map(str.capitalize, _PLACE),
        *("Lane", "From (m)", "To (m)", *titles, "Crack length (m)", "Grade"),
        *(f"{name} grade" for name in GridFeature.values),
        *(f"{name} examined (0 to 1)" for name in GridFeature.values),
        "Lower bounds only",
    ]
    profile = profile_of(scope.project)
    rows = {(line.section_id, line.survey_id): row for row, line in enumerate(ledger.lines)}
    tallies = scope.tallies().select_related("section", "survey").order_by("section", "survey")
    unused = ("figures", "track", "section__line")
    for key, group in groupby(
        tallies.defer(*unused).iterator(), lambda t: (t.section_id, t.survey_id)
    ):
        own = list(group)
        for lane, cells in grids(own[0].section, own).items() if key in rows else ():
            for evaluation in evaluate(cells, profile, profile.length_m):
                yield [*_place(ledger, rows[key]), lane, *_evaluation_row(evaluation)]


def _evaluation_row(evaluation: Evaluation) -> list[Value]:
    features = evaluation.features
    findings: dict[str, Finding] = {
        **features,
        "crack length": evaluation.crack_length,
        "grade": evaluation.grade,
    }
    partial = [name for name, one in findings.items() if one.value is not None and not one.complete]
    return [
        evaluation.from_m,
        evaluation.to_m,
        *(found.value for found in findings.values()),
        *(found.grade for found in features.values()),
        *(round(found.examined, 4) for found in features.values()),
        ", ".join(partial),
    ]


def _workbook(scope: Scope, ledger: Ledger, columns: list[Column]) -> bytes:
    return xlsx_bytes(
        {
            "Sections": _figure_rows(ledger, columns),
            "Roads": _figure_rows(ledger.by_road().in_name_order(), columns),
            "Network": _figure_rows(ledger.total(), columns),
            "FGSV grid": _grid_rows(scope, ledger),
            "Notes": [[note] for note in ["How to read these figures", *_NOTES]],
        }
    )


def _geojson(scope: Scope, ledger: Ledger, columns: list[Column]) -> bytes:
    """Properties are flat, since GIS programs cannot colour by nested ones."""
    rows = records(ledger, [column for column in columns if not column.label_class])
    for column in columns:
        if column.label_class:
            for row, value in zip(rows, column.values(ledger), strict=True):
                row[f"{column.name.removesuffix('_by_class')}: {column.label_class}"] = value
    return geojson(lines_of(scope, ledger), rows)


_CSV = "text/csv; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
REPORTS = {
    "sections.csv": Report(_CSV, lambda _, ledger, cols: csv_bytes(_figure_rows(ledger, cols))),
    "grid.csv": Report(_CSV, lambda scope, ledger, _: csv_bytes(_grid_rows(scope, ledger))),
    "sections.xlsx": Report(_XLSX, _workbook),
    "sections.geojson": Report("application/geo+json", _geojson),
}
