"""Sections as lines on the earth: the imported centre line, or else the survey's GPS track."""

from collections.abc import Sequence
from typing import Any

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from annotation.statistics.columns import Column
from annotation.statistics.ledger import Ledger, load_ledger, title
from annotation.statistics.scope import Scope


def lines_of(scope: Scope, ledger: Ledger) -> list[orjson.Fragment | None]:
    """For each row. The positions stay JSON text: parsing them would take most of the time."""
    sections = scope.project.sections.filter(line__isnull=False)
    imported = dict(sections.values_list("pk", Cast("line", TextField())))
    lanes: dict[tuple[int, int], str] = {}
    joined: dict[tuple[int, int], str] = {}
    tracked = scope.tallies().exclude(track="").order_by("part")
    for section, survey, lane, track in tracked.values_list("section", "survey", "lane", "track"):
        place = section, survey
        if lanes.setdefault(place, lane) == lane:  # one lane stands for the section
            joined[place] = f"{joined[place][:-1]},{track[1:]}" if place in joined else track
    places = zip(ledger.section_ids.tolist(), ledger.survey_ids.tolist(), strict=True)
    texts = (imported.get(place[0]) or joined.get(place) for place in places)
    return [orjson.Fragment(text) if text else None for text in texts]


def map_json(scope: Scope, column: Column) -> bytes:
    ledger = load_ledger(scope).latest()
    values = column.values(ledger)
    words = {value: column.unit.show(value) for value in set(values)}
    roads, sections = ledger.road_names(), ledger.section_names()
    ids = (ledger.section_ids.tolist(), ledger.survey_ids.tolist(), ledger.road_ids.tolist())
    placed = [
        (section, survey, roads[road], title(*sections[section]), value, words[value], line)
        for section, survey, road, value, line in zip(
            *ids, values, lines_of(scope, ledger), strict=True
        )
        if line
    ]
    return orjson.dumps({"unplaced": len(ledger) - len(placed), "sections": placed})


def geojson(lines: Sequence[orjson.Fragment | None], rows: Sequence[dict[str, Any]]) -> bytes:
    features = [
        {
            "type": "Feature",
            "geometry": line and {"type": "LineString", "coordinates": line},
            "properties": row,
        }
        for line, row in zip(lines, rows, strict=True)
    ]
    return orjson.dumps({"type": "FeatureCollection", "features": features})
