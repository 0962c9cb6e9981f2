"""Sections' centre lines from GeoJSON."""

import json
from collections import defaultdict
from typing import IO, Any, NamedTuple

import numpy as np
from django.db import transaction

from annotation.classes.lookup import name_key
from annotation.roads.models import Section
from fissura.accounts.models import Project
from fissura.errors import InputError

MAX_BYTES = 30 * 2**20


class LinesImported(NamedTuple):
    sections: int
    unmatched: list[str]


def read_geojson(file: IO[bytes]) -> Any:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"A GeoJSON file can be up to {MAX_BYTES // 2**20} MB.")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not a GeoJSON file: {error}") from error


def import_centre_lines(project: Project, document: Any) -> LinesImported:
    """Features name their section in a `section` property; `road` and `direction` narrow it."""
    by_name = defaultdict(list)
    for section in project.sections.select_related("road").defer("line"):
        for name in {name_key(section.key), name_key(section.name)}:
            by_name[name].append(section)

    lines: dict[Section, list[list[float]]] = {}
    unmatched = []
    for number, feature in enumerate(_features(document), 1):
        named = _names(feature, number)
        matches = _matches(by_name[name_key(named["section"])], named)
        if not matches:
            unmatched.append(named["section"])
        if feature.get("geometry") is None:
            continue
        line = _line(feature["geometry"], named["section"])
        for section in matches:
            if lines.setdefault(section, line) != line:
                raise InputError(f"The file has two different lines for “{section}”.")
    if not lines:
        raise InputError("No line in the file has the name of one of this project’s sections.")
    with transaction.atomic():
        for section, line in lines.items():
            Section.objects.filter(pk=section.pk).update(line=line)
    return LinesImported(len(lines), unmatched)


def _features(document: Any) -> list[dict[str, Any]]:
    match document:
        case {"type": "Feature"}:
            return [document]
        case {"features": list(features)} if all(isinstance(one, dict) for one in features):
            return features
    raise InputError("This is not a GeoJSON feature collection.")


def _names(feature: dict[str, Any], number: int) -> dict[str, str]:
    properties = feature.get("properties")
    items = properties.items() if isinstance(properties, dict) else ()
    named = {key.lower(): str(value) for key, value in items if value not in (None, "")}
    if "section" not in named:
        raise InputError(f"Feature {number} has no `section` property to name its section.")
    return named


def _matches(namesakes: list[Section], named: dict[str, str]) -> list[Section]:
    """A line without a direction serves both directions of its section."""
    matches = [section for section in namesakes if _fits(section, named)]
    if len({section.road_id for section in matches}) > 1:
        raise InputError(f"Several roads have a section “{named['section']}”: add `road`.")
    return matches


def _fits(section: Section, named: dict[str, str]) -> bool:
    known = {"road": (section.road.key, section.road.name), "direction": (section.direction,)}
    return all(name_key(named[key]) in map(name_key, known[key]) for key in known if key in named)


def _line(geometry: Any, name: str) -> list[list[float]]:
    try:
        parts = {
            "LineString": [geometry["coordinates"]],
            "MultiLineString": geometry["coordinates"],
        }
        positions = [position for part in parts[geometry["type"]] for position in part]
        points = np.array([(x, y) for x, y, *_ in positions], dtype=np.float64)
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"“{name}” must be a LineString or a MultiLineString.") from error
    if points.ndim != 2 or len(points) < 2:
        raise InputError(f"The line of “{name}” needs at least two points.")
    if not (np.abs(points) <= (180, 90)).all():
        raise InputError(f"“{name}” is not in longitude and latitude. Export it as WGS 84.")
    line: list[list[float]] = points.round(7).tolist()
    return line
