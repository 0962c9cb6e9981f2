"""Sections as lines on the earth: the imported centre line, or else the survey's GPS track."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from annotation.statistics.ledger import Ledger
from annotation.statistics.scope import Scope


def lines_of(scope: Scope, ledger: Ledger) -> list[orjson.Fragment | None]:
    """For each row. The positions stay JSON text: parsing them would take most of the time."""
    sections = scope.project.sections.filter(line__isnull=False)
    imported = dict(sections.values_list("pk", Cast("line", TextField())))
    lanes: dict[tuple[int | None, int | None], str] = {}
    tracks = defaultdict(list)
    tracked = scope.tallies().exclude(track="").order_by("part")
    for section, survey, lane, track in tracked.values_list("section", "survey", "lane", "track"):
        if lanes.setdefault((section, survey), lane) == lane:
            tracks[section, survey].append(track[1:-1])
    joined = {key: f"[{','.join(parts)}]" for key, parts in tracks.items()}
    texts = (
        imported.get(line.section_id or 0) or joined.get((line.section_id, line.survey_id))
        for line in ledger.lines
    )
    return [orjson.Fragment(text) if text else None for text in texts]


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
