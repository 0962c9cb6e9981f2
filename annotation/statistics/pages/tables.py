"""Figures as the cells of a table, each linked to the frames behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.roads.models import Survey
from annotation.statistics.columns import Column
from annotation.statistics.ledger import Ledger, Line
from annotation.statistics.pages.support import Links


class Cell(NamedTuple):
    name: str
    value: float | None
    text: str
    url: str


class Row(NamedTuple):
    line: Line
    survey: Survey | None
    url: str
    cells: list[Cell]

    @property
    def by_name(self) -> dict[str, Cell]:
        return {cell.name: cell for cell in self.cells}


def table_rows(ledger: Ledger, columns: Sequence[Column], links: Links) -> list[Row]:
    rows = [
        Row(line, ledger.surveys.get(line.survey_id or 0), links.section(line), [])
        for line in ledger.lines
    ]
    for column in columns:
        for row, value in zip(rows, column.values(ledger), strict=True):
            url = links.frames(row.line, column.frames) if value else ""
            row.cells.append(Cell(column.name, value, column.unit.show(value), url))
    return rows
