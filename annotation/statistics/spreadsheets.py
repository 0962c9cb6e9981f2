"""Tables as CSV and XLSX, in which users' text stays text."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO, StringIO

import xlsxwriter

Value = str | float | None
Rows = Iterable[Sequence[Value]]


def as_text(value: Value) -> Value:
    """A spreadsheet runs a CSV field that looks like a formula, unless a quote mark leads it."""
    is_risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_risky else value


def csv_bytes(rows: Rows) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads the encoding


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """Each sheet's first row is its heading."""
    output = BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(output, options) as book:
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            # Without this, text in the form {=...} would still become an array formula.
            sheet.add_write_handler(str, type(sheet).write_string)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, None if number else heading)
            sheet.set_column(0, sheet.dim_colmax or 0, 15)
            sheet.freeze_panes(1, 0)
    return output.getvalue()
