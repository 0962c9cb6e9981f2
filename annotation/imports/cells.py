"""Numbers, stations, coordinates and times as people type them into tables.

A cell such as 1.234 or 01/02/2024 is settled by the other cells of its column, or refused.
"""

import math
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from dateutil import parser

from fissura.errors import InputError

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_SPACING = str.maketrans({"−": "-", " ": "", "'": "", "’": "", "\u202f": "", "\u2009": ""})
_CHAINAGE = re.compile(r"(-?)(\d+)\+(\d+)([.,]\d+)?")
_SLASHED = re.compile(r"(\d{1,2})[/-](\d{1,2})[/-]\d{2,4}\b")
_SEXAGESIMAL = re.compile(r"(-?)(\d+)°(\d+(?:\.\d+)?)['′]?(?:(\d+(?:\.\d+)?)(?:\"|″|'')?)?")
_SPREADSHEET_DAYS = (20_000, 80_000)  # 1954 to 2119, as a cell that has lost its date format


def decimal_mark(cells: Iterable[object], delimiter: str) -> str:
    """The mark that a column of metres uses, or "" if none of its cells tells."""
    texts = [_bare(cell) for cell in cells if isinstance(cell, str)]
    marks = {_evident_mark(text) for text in texts} - {""}
    if not marks and delimiter == "," and all("." in text for text in texts):
        return "."  # a program's output with three decimals
    padded = [text for text in texts if _GROUPED.fullmatch(text) and text.endswith("0")]
    if not marks and padded and any(map(str.isdigit, texts)):
        return "," if "." in padded[0] else "."  # padded decimals would pad whole numbers too
    return marks.pop() if len(marks) == 1 else ""


def _bare(text: str) -> str:
    return text.lower().translate(_SPACING).removeprefix("km").removesuffix("km").removesuffix("m")


def _evident_mark(text: str) -> str:
    marks = re.findall("[.,]", text)
    if not marks or _GROUPED.fullmatch(text):
        return ""
    is_grouping = len(marks) > 1 and len(set(marks)) == 1
    return {".": ",", ",": "."}[marks[0]] if is_grouping else str(marks[-1])


def to_number(cell: object, mark: str | None = None) -> float:
    """Without a `mark`, the number is too small for thousands, so any mark is the decimal one."""
    text = str(cell).lower().translate(_SPACING)
    if isinstance(cell, str) and (grouped := _GROUPED.fullmatch(text)):
        if mark == "":
            whole = text.replace(grouped[1], "")
            raise InputError(f"“{cell}” could be {whole} or a decimal. Write {whole} or {cell}0.")
        decimal = mark or grouped[1]
    else:
        decimal = _evident_mark(text) or "."
    grouping = "," if decimal == "." else "."
    text = re.sub(rf"(?<=\d)\{grouping}(?=\d{{3}}(\D|$))", "", text).replace(decimal, ".")
    if not _PLAIN.fullmatch(text) or not math.isfinite(float(text)):
        raise InputError(f"“{cell}” is not a number.")
    return float(text)


def to_metres(cell: object, mark: str, in_kilometres: bool) -> float:
    text = _bare(str(cell))
    if chainage := _CHAINAGE.fullmatch(text):
        sign, kilometres, metres, fraction = chainage.groups("")
        if len(metres) != 3:
            raise InputError(f"“{cell}” needs three digits of metres after the plus, as in 12+045.")
        return float(f"{sign}{kilometres}{metres}{fraction.replace(',', '.')}")
    unit = re.search("k?m", str(cell).lower())
    value = text if isinstance(cell, str) else cell
    try:
        if unit[0] == "km" if unit else in_kilometres:
            return round(to_number(value) * 1000, 6)
        return to_number(value, mark)
    except InputError as error:
        raise InputError(str(error).replace(f"“{value}”", f"“{cell}”")) from error


def to_degrees(cell: object, limit: int) -> float:
    text = str(cell).upper().replace(" ", "").replace(",", ".")
    sign = -1 if re.search("^[SW]|[SW]$", text) else 1
    text = text.strip("NSEWO")
    if parts := _SEXAGESIMAL.fullmatch(text):
        minus, degrees, minutes, seconds = parts.groups("0")
        value = (int(degrees) + float(minutes) / 60 + float(seconds) / 3600) * (-1 if minus else 1)
    else:
        value = to_number(text.removesuffix("°"))
    if abs(value) > limit:
        raise InputError(f"“{cell}” is not between -{limit} and {limit} degrees.")
    return math.copysign(value, -1) if sign < 0 else value


def day_comes_first(cells: Iterable[object]) -> bool | None:
    dates = [found for cell in cells if (found := _SLASHED.match(str(cell)))]
    day_first, month_first = (any(int(date[part]) > 12 for date in dates) for part in (1, 2))
    return day_first if day_first != month_first else None


def to_time(cell: object, day_first: bool | None) -> datetime | time:
    """A time of day alone comes back as such."""
    if isinstance(cell, datetime | time):
        return cell
    if isinstance(cell, date):
        return datetime.combine(cell, time())
    text = str(cell).removesuffix("Uhr").strip()
    try:
        if re.fullmatch(r"(\d{5}|\d{9,10}|\d{13})([.,]\d+)?", text):
            return _counted(float(text.replace(",", ".")))
        return _parsed(text, day_first)
    except (ValueError, OverflowError) as error:
        raise InputError(f"“{cell}” is not a time such as 2024-05-31 14:30:00.") from error


def _counted(count: float) -> datetime:
    if _SPREADSHEET_DAYS[0] < count < _SPREADSHEET_DAYS[1]:
        epoch = datetime.combine(date(1899, 12, 30), time())
        return epoch + timedelta(seconds=round(count * 86_400))
    if count < 1e8:
        raise ValueError(count)
    return datetime.fromtimestamp(count / 1000 if count > 1e11 else count, UTC)


def _parsed(text: str, day_first: bool | None) -> datetime | time:
    text = re.sub(r"^(\d{4}):(\d\d):(\d\d)", r"\1-\2-\3", text)  # as EXIF has it
    slashed = _SLASHED.match(text)
    if slashed and day_first is None and int(slashed[1]) != int(slashed[2]):
        if max(int(slashed[1]), int(slashed[2])) <= 12:
            raise InputError(f"“{text}” could have the day or the month first. Write 2024-05-31.")
    elif not slashed:
        day_first = bool(re.match(r"\d{1,2}\.", text))
    # Parsed against two defaults, the parts that the text leaves out show up as differences.
    one, other = (
        parser.parse(text, default=datetime.combine(day, time()), dayfirst=bool(day_first))
        for day in (date(2000, 1, 1), date(2004, 3, 3))
    )
    if one == other:
        return one
    if ":" not in text or one.date() != date(2000, 1, 1):
        raise ValueError(text)
    return one.timetz()
