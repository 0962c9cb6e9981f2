"""A ledger as plain data."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from annotation.classes.models import LabelClass
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.columns import BY_CLASS, GENERAL, Column, class_columns
from annotation.statistics.figures import Kind
from annotation.statistics.ledger import Ledger, Line
from fissura.accounts.models import Project
from fissura.errors import InputError


def classes_in(project: Project, ledger: Ledger) -> list[LabelClass]:
    """An archived class stays for as long as labels show it."""
    return [
        found
        for found in ClassTree(project.classes.all()).in_order()
        if not found.archived or ledger.sheet.of(Kind.FOUND, found.pk).any()
    ]


def columns_in(project: Project, ledger: Ledger) -> list[Column]:
    return columns_of(classes_in(project, ledger))


def columns_of(classes: Iterable[LabelClass]) -> list[Column]:
    by_class = [column for found in classes for column in class_columns(found)]
    return [*GENERAL, *sorted(by_class, key=lambda column: BY_CLASS.index(column.name))]


def find_column(columns: list[Column], slug: str) -> Column:
    for column in columns:
        if column.slug == slug:
            return column
    raise InputError(f"There is no figure called “{slug}”.")


def sorted_rows(ledger: Ledger, columns: list[Column], sort: str) -> list[int]:
    """`sort` is a column's slug or "name", with a minus for falling order. Blanks come last."""
    slug, sign = sort.removeprefix("-"), -1 if sort.startswith("-") else 1
    if slug == "name":
        return ledger.rows_by_name()[::sign]
    rows: list[int] = np.argsort(
        sign * find_column(columns, slug).formula(ledger), kind="stable"
    ).tolist()
    return rows


def records(ledger: Ledger, columns: list[Column]) -> list[dict[str, Any]]:
    """A class that nobody looked for is left out of the figures by class."""
    rows = [describe(line, ledger) for line in ledger.lines]
    for column in columns:
        for row, value in zip(rows, column.values(ledger), strict=True):
            if column.label_class is None:
                row[column.name] = value
                continue
            by_class = row.setdefault(column.name, {})
            if value is not None:
                by_class[column.label_class.name] = value
    return rows


def describe(line: Line, ledger: Ledger) -> dict[str, Any]:
    survey = ledger.surveys.get(line.survey_id or 0)
    return {
        "road": line.road or None,
        "section": line.section or None,
        "direction": line.direction,
        "survey": survey.name if survey else None,
        "date": survey.date.isoformat() if survey else None,
        "synthetic": survey.synthetic if survey else None,
        "road_id": line.road_id,
        "section_id": line.section_id,
        "survey_id": line.survey_id,
    }
