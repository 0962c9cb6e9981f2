"""GPS tracks from GPX or a table."""

from datetime import UTC, datetime
from typing import NamedTuple

import gpxpy
import gpxpy.gpx
import numpy as np
from numpy.typing import NDArray

from annotation.formats.files import File
from annotation.formats.tables import read_table
from annotation.imports.manifest import POINT_COLUMNS, PlaceReader
from annotation.stretches.earth import Position, distances_along
from fissura.errors import InputError


class Track(NamedTuple):
    seconds: NDArray[np.float64]  # Unix time
    points: NDArray[np.float64]  # rows of latitude, longitude and metres travelled

    def at(self, second: float) -> tuple[Position, float] | None:
        if not self.seconds[0] <= second <= self.seconds[-1]:
            return None
        after = max(int(self.seconds.searchsorted(second)), 1)
        share = (second - self.seconds[after - 1]) / (self.seconds[after] - self.seconds[after - 1])
        point = self.points[after - 1] * (1 - share) + self.points[after] * share
        return (float(point[0]), float(point[1])), float(point[2])


def read_track(file: File) -> Track:
    fixes = _gpx_fixes(file) if file.suffix == ".gpx" else _table_fixes(file)
    timed = {
        moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(): position
        for moment, position in fixes
        if moment and position
    }
    if len(timed) < 2:
        raise InputError(
            "A track needs at least two points with date, time, latitude and longitude."
        )
    seconds = sorted(timed)
    positions = [timed[second] for second in seconds]
    return Track(np.array(seconds), np.column_stack([positions, distances_along(positions)]))


def _gpx_fixes(file: File) -> list[tuple[datetime | None, Position | None]]:
    try:
        points = gpxpy.parse(file.text()).walk(only_points=True)
    except gpxpy.gpx.GPXException as error:
        raise InputError(f"It is not valid GPX: {error}.") from error
    return [(point.time, (point.latitude, point.longitude)) for point in points]


def _table_fixes(file: File) -> list[tuple[datetime | None, Position | None]]:
    table = read_table(file, POINT_COLUMNS, "time")
    if table is None:
        raise InputError("A track needs the columns time, latitude and longitude.")
    reader, fixes = PlaceReader(table), []
    for row in table.rows:
        try:
            place = reader.place(row)
        except InputError as error:
            raise InputError(f"Row {row.number}: {error}") from error
        fixes.append((place.taken_at, place.position))
    return fixes
