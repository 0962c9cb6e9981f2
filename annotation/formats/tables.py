"""Tables in CSV or XLSX, found by their column names wherever the header stands."""

import csv
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO
from itertools import chain, islice
from typing import NamedTuple

import openpyxl

from annotation.formats.files import File
from fissura.errors import InputError

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
MAX_WORKBOOK_BYTES = 500 * 2**20  # unpacked

Columns = Mapping[str, str]  # for each field, the keys of its headings, best first

_HEADER_WITHIN = 50  # rows
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")  # colour codes too
_BLANKS = frozenset({"", "-", "–", "—", "n/a", "#n/a", "#nv", "na", "nan", "null", "none", "k.a."})


class Row(NamedTuple):
    number: int
    cells: dict[str, object]  # by field, without blank ones; text is stripped
    overflows: bool  # it has more cells than the header

    def text(self, field: str) -> str:
        """Lane 1 is still lane 1 after a script has saved it as 1.0."""
        return re.sub(r"^(\d+)\.0$", r"\1", str(self.cells.get(field, "")))


class Table(NamedTuple):
    fields: set[str]
    rows: list[Row]
    delimiter: str  # empty for a workbook
    other_headings: list[str]


class _Header(NamedTuple):
    positions: dict[str, int]
    number: int
    cells: Sequence[object]
    rest: Iterator[Sequence[object]]
    delimiter: str

    def others(self) -> list[str]:
        known = self.positions.values()
        return [str(cell) for at, cell in enumerate(self.cells) if cell and at not in known]


def read_table(file: File, columns: Columns, required: str) -> Table | None:
    """None if no row near the top names the required field."""
    try:
        grids = _sheets(file) if file.suffix.startswith(".xls") else _splits(file)
        headers = (_header(grid, delimiter, columns, required) for grid, delimiter in grids)
        header = max(filter(None, headers), key=lambda found: len(found.positions), default=None)
        if header is None:
            return None
        rows = (_row(n, cells, header) for n, cells in enumerate(header.rest, header.number + 1))
        filled = [row for row in rows if row.cells]
        return Table(set(header.positions), filled, header.delimiter, header.others())
    except csv.Error as error:
        raise InputError(f"It is not a readable table: {error}.") from error


def heading_key(heading: object) -> str:
    """“Länge (m)”, “LAENGE_M” and “länge m” all give "laengem"."""
    text = unicodedata.normalize("NFC", str(heading)).casefold()
    return re.sub(r"[\W_]", "", text.translate({ord("ä"): "ae", ord("ö"): "oe", ord("ü"): "ue"}))


def _splits(file: File) -> Iterator[tuple[Iterator[Sequence[object]], str]]:
    text = file.text().rstrip("\x1a")
    for delimiter in ",;\t|":
        lines = StringIO(text, newline=None)
        yield csv.reader(lines, delimiter=delimiter, skipinitialspace=True), delimiter


def _sheets(file: File) -> Iterator[tuple[Iterator[Sequence[object]], str]]:
    try:
        with zipfile.ZipFile(file.path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise InputError("The workbook is too large. Save the sheet as CSV.")
        workbook = openpyxl.load_workbook(file.path, data_only=True)
    except (zipfile.BadZipFile, KeyError, SyntaxError, ValueError) as error:
        raise InputError("It is not an XLSX workbook. Save it as XLSX or CSV.") from error
    for sheet in workbook.worksheets:
        grid = [list(row) for row in sheet.iter_rows(min_row=1, min_col=1, values_only=True)]
        for merged in sheet.merged_cells.ranges:  # one road name beside many rows
            for row in grid[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = grid[merged.min_row - 1][merged.min_col - 1]
        yield iter(grid), ""


def _header(
    grid: Iterator[Sequence[object]], delimiter: str, columns: Columns, required: str
) -> _Header | None:
    top = list(islice(grid, _HEADER_WITHIN))
    found = [_positions(cells, columns) for cells in top]
    candidates = [index for index, positions in enumerate(found) if required in positions]
    if not candidates:
        return None
    index = max(candidates, key=lambda candidate: len(found[candidate]))
    rest = chain(top[index + 1 :], grid)
    return _Header(found[index], index + 1, top[index], rest, delimiter)


def _positions(cells: Sequence[object], columns: Columns) -> dict[str, int]:
    keys = [heading_key(cell) for cell in cells]
    return {
        field: keys.index(known[0])
        for field, headings in columns.items()
        if (known := [heading for heading in headings.split() if heading in keys])
    }


def _row(number: int, cells: Sequence[object], header: _Header) -> Row:
    values = {}
    for field, position in header.positions.items():
        value = cells[position] if position < len(cells) else None
        if isinstance(value, str):
            value = _plain(value)
        if value is not None:
            values[field] = value
    return Row(number, values, any(str(cell or "").strip() for cell in cells[len(header.cells) :]))


def _plain(cell: str) -> str | None:
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", cell)).replace("\xa0", " ").strip()
    # Spreadsheets keep a cell as text by ="0042" or a leading apostrophe.
    text = text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")
    return None if text.lower() in _BLANKS else text
