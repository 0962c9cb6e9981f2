"""The manifest: a table that says where on the road each image was taken."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time

from annotation.formats.files import File, Pile
from annotation.formats.tables import SUFFIXES, Row, Table, read_table
from annotation.formats.text import EncodingError
from annotation.imports.cells import day_comes_first, decimal_mark, to_degrees, to_metres, to_time
from annotation.imports.matching import Matcher
from fissura.errors import InputError

POINT_COLUMNS = {
    "latitude": "latitude lat latitudedeg gpslatitude gpslat breitengrad geobreite",
    "longitude": "longitude lon lng long longitudedeg gpslongitude gpslon laengengrad geolaenge",
    "time": "time timestamp datetime takenat timeutc zeit zeitstempel zeitpunkt aufnahmezeit "
    "uhrzeit datumuhrzeit datumzeit datetimeoriginal",
    "date": "date datum aufnahmedatum",
    # German tables use these two for coordinates, but also for a width and a length.
    "breite": "breite",
    "laenge": "laenge",
}
_COLUMNS = POINT_COLUMNS | {
    "file": "file filepath path imagepath filename imagefile imagename image photo picture "
    "sourcefile datei dateipfad pfad dateiname bilddatei bildname bild foto frame name",
    "road": "road roadname roadid route street highway strasse strassenname strassennummer",
    "section": "section sectionid sectionname segment abschnitt abschnittsnummer abschnittsnr "
    "streckenabschnitt",
    "from_node": "vnk vonnetzknoten",
    "to_node": "nnk nachnetzknoten",
    "direction": "direction richtung fahrtrichtung",
    "metres": "stationm stationinm stationmetres stationmeters station chainagem chainage "
    "stationierungm stationierung vst vstm",
    "kilometres": "stationkm stationinkm chainagekm stationierungkm km kilometer kilometre",
    "lane": "lane fahrstreifen fahrspur spur fs",
}
_PLACING = {
    "road": {"road"},
    "section": {"section", "from_node"},
    "station": {"metres", "kilometres"},
}
_LONGEST = {"road": 200, "section": 200, "direction": 40, "lane": 40}
_FARTHEST = 10**8  # metres
_SHOWN_ERRORS = 5
_DEGREES = re.compile(r"[.,]\d{4}|°")


@dataclass
class Place:
    road: str = ""
    section: str = ""
    direction: str = ""
    station_m: float | None = None
    lane: str = ""
    position: tuple[float, float] | None = None  # latitude, longitude
    taken_at: datetime | None = None


def find_manifest(pile: Pile) -> list[File]:
    """The tables called "manifest" or, without one, those that place image files."""
    return pile.take(named_manifests(pile) or filter(_places_files, pile.with_suffix(*SUFFIXES)))


def named_manifests(pile: Pile) -> list[File]:
    return [file for file in pile.with_suffix(*SUFFIXES) if "manifest" in file.basename]


def _places_files(file: File) -> bool:
    try:
        table = read_table(file, _COLUMNS, "file")
    except EncodingError as error:  # it may be the manifest, without which frames are misplaced
        raise InputError(f"{file.name}: {error} Nothing was imported.") from error
    except (InputError, OSError):
        return False
    places = {"latitude"}.union(*_PLACING.values())
    return table is not None and bool(table.fields & places)


def read_manifests(files: list[File], matcher: Matcher, pile: Pile) -> dict[str, Place]:
    """Places by frame path. Roles are drawn from them for good, so any doubt stops the import."""
    places: dict[str, Place] = {}
    errors = []
    for file in files:
        reader = PlaceReader(_table(file))
        _note_missing_columns(reader.table, file, pile)
        for row in reader.table.rows:
            try:
                path = matcher.find([row.text("file")], file.name)
            except InputError as error:
                pile.report("unmatched", file.name, f"Row {row.number}: {error}")
                continue
            try:
                place = reader.place(row)
                if places.setdefault(path, place) != place:
                    raise InputError(f"{path} is listed twice, with different values.")
            except InputError as error:
                errors.append(f"{file.name}, row {row.number}: {error}")
        if reader.lacks_dates:
            pile.report("note", file.name, "Times without a date are not used.")
    if errors:
        more = len(errors) - _SHOWN_ERRORS
        rest = [f"And {more:,} more rows."] if more > 0 else []
        raise InputError("\n".join([*errors[:_SHOWN_ERRORS], *rest, "Nothing was imported."]))
    return places


def _table(file: File) -> Table:
    try:
        table = read_table(file, _COLUMNS, "file")
    except (InputError, OSError) as error:
        raise InputError(f"{file.name}: {error}") from error
    if table is None or len(table.fields) < 2:
        raise InputError(
            f"{file.name} needs a header row with the column “file” and at least one of "
            "road, section, station_m, lane, latitude, longitude and time."
        )
    return table


def _note_missing_columns(table: Table, file: File, pile: Pile) -> None:
    """Only where one of its other columns may have been meant."""
    missing = [name for name, fields in _PLACING.items() if not table.fields & fields]
    if missing and table.other_headings:
        others = ", ".join(f"“{heading}”" for heading in table.other_headings)
        reason = f"It has no column for {' or '.join(missing)}. These are not used: {others}."
        pile.report("note", file.name, reason)


class PlaceReader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.lacks_dates = False
        self._mark = decimal_mark(self._column("metres"), table.delimiter)
        self._day_first = day_comes_first(self._column("date") + self._column("time"))
        self._has_german_degrees = any(_DEGREES.search(str(c)) for c in self._column("breite"))

    def _column(self, field: str) -> list[object]:
        return [row.cells[field] for row in self.table.rows if field in row.cells]

    def place(self, row: Row) -> Place:
        if row.overflows:
            raise InputError("It has more cells than the header. Is a comma not in quotes?")
        texts = {field: " ".join(row.text(field).split()) for field in _LONGEST}
        if not texts["section"]:
            texts["section"] = "-".join(filter(None, map(row.text, ("from_node", "to_node"))))
        for field, text in texts.items():
            if len(text) > _LONGEST[field]:
                raise InputError(f"The {field} may have up to {_LONGEST[field]} characters.")
        return Place(
            **texts,
            station_m=self._station(row),
            position=self._position(row),
            taken_at=self._time(row),
        )

    def _station(self, row: Row) -> float | None:
        field = "metres" if "metres" in self.table.fields else "kilometres"
        if field not in row.cells:
            return None
        with _naming("station"):
            metres = to_metres(row.cells[field], self._mark, field == "kilometres")
            if abs(metres) > _FARTHEST:
                raise InputError(f"“{row.cells[field]}” is longer than any road.")
        return metres

    def _position(self, row: Row) -> tuple[float, float] | None:
        cells = [row.cells.get("latitude"), row.cells.get("longitude")]
        if "latitude" not in self.table.fields:
            german = [row.cells.get("breite"), row.cells.get("laenge")]
            cells = german if self._has_german_degrees else cells
        if cells.count(None) == 2:
            return None
        if None in cells:
            raise InputError("It has only one of latitude and longitude.")
        with _naming("coordinate"):
            position = to_degrees(cells[0], 90), to_degrees(cells[1], 180)
        return position if any(position) else None  # zeros are a receiver without a fix

    def _time(self, row: Row) -> datetime | None:
        with _naming("time"):
            day, moment = (
                to_time(row.cells[field], self._day_first) if field in row.cells else None
                for field in ("date", "time")
            )
        if isinstance(moment, time) and isinstance(day, datetime):
            return datetime.combine(day.date(), moment)
        result = moment or day
        self.lacks_dates |= isinstance(result, time)
        return result if isinstance(result, datetime) else None


@contextmanager
def _naming(column: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"The {column} {error}") from error
