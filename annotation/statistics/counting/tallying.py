"""Adds frames up into the tallies of their parts."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

import cv2
import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast

from annotation.predictions.models import Scorer
from annotation.roads.models import FrameState
from annotation.statistics import census
from annotation.statistics.census import Finding
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.counting.measures import Packed
from annotation.statistics.counting.parts import Parts
from annotation.statistics.figures import Figures, Key, Kind, add_up, no_figures, pack_figures
from annotation.statistics.models import Tally
from annotation.statistics.profiles import Profile, into_cells
from annotation.statistics.sheet import Entries

_TRACK_TOLERANCE = 1e-5  # degrees: about a metre
_FINDINGS: dict[str, Finding] = {
    FrameState.UNLABELLED: Finding.UNSEEN,
    FrameState.IN_REVIEW: Finding.IN_REVIEW,
    FrameState.CONFIRMED: Finding.INTACT,
}


class _Row(NamedTuple):
    section_id: int
    lane: str
    id: int
    position: float
    station_m: float | None
    height: int
    longitude: float | None
    latitude: float | None
    state: str
    scorer_id: int | None
    distress: float
    uncertainty: float
    found: str


def tally(
    parts: Parts, measures: Mapping[int, Packed], scorers: Mapping[int, Scorer]
) -> Iterator[Tally]:
    rows = parts.frames().values_list(
        *_Row._fields[:9],
        *("prediction__scorer", "prediction__distress", "prediction__uncertainty"),
        Cast("prediction__found_class_ids", TextField()),  # a few values, parsed once each
    )
    lanes = defaultdict(list)
    for row in map(_Row._make, rows.order_by("section", "position", "pk")):
        lanes[row.section_id, row.lane].append(row)

    for (section_id, lane), near in lanes.items():
        own = [row for row in near if row.position >= parts.start]
        profiles = [measures[row.id][1] for row in near if row.id in measures]
        cells = into_cells([Profile.unpack(p) for p in profiles if p], parts.start, parts.end)
        if not own and not cells:
            continue
        figures = _progress(own) | _predicted(own, scorers, parts.rules.tree) | _areas(cells)
        figures[Key(Kind.UNSCALED)] = 0 if parts.rules.scale else len(own)
        measured = {row.id: measures[row.id][0] for row in own if row.id in measures}
        by_id = sorted(own, key=attrgetter("id"))
        from_m, to_m = _extent(own, parts)
        yield Tally(
            project_id=parts.rules.survey.project_id,
            survey_id=parts.rules.survey.pk,
            section_id=section_id,
            part=parts.number,
            lane=lane,
            from_m=from_m,
            to_m=to_m,
            figures=add_up(pack_figures(figures) + b"".join(measured.values())),
            track=_track(own),
            cells=cells.pack() if cells else b"",
            frame_ids=census.pack_ids([row.id for row in by_id]),
            frames=_census_entries(by_id, measured),
        )


def _census_entries(rows: list[_Row], measured: dict[int, bytes]) -> bytes:
    places, _, _ = Entries(list(measured.values())).of(Kind.MARKED)
    marked = set(np.array(list(measured))[places].tolist())
    findings = [
        Finding.DAMAGED
        if row.id in marked and row.state == FrameState.CONFIRMED
        else _FINDINGS[row.state]
        for row in rows
    ]
    entries = np.empty(len(rows), census.ENTRY)
    entries["score"], entries["finding"] = [row.distress for row in rows], findings
    return entries.tobytes()


def _progress(rows: list[_Row]) -> dict[Key, float]:
    states = Counter(row.state for row in rows)
    return {
        Key(Kind.FRAMES): len(rows),
        Key(Kind.CONFIRMED): states[FrameState.CONFIRMED],
        Key(Kind.IN_REVIEW): states[FrameState.IN_REVIEW],
    }


def _predicted(rows: list[_Row], scorers: Mapping[int, Scorer], tree: ClassTree) -> Figures:
    """Once a person has answered, the model's guess no longer counts."""
    figures, unlabelled = no_figures(), FrameState.UNLABELLED.value
    by_scorer: dict[int, list[_Row]] = defaultdict(list)
    for row in rows:
        if row.state == unlabelled and row.scorer_id and row.scorer_id in scorers:
            by_scorer[row.scorer_id].append(row)
    for scorer_id, scored in by_scorer.items():
        scorer = scorers[scorer_id]
        threshold = scorer.distress_threshold
        figures[Key(Kind.SCORED)] += len(scored)
        figures[Key(Kind.SCORED_BY, scorer.number)] += len(scored)
        figures[Key(Kind.FLAGGED)] += sum(row.distress >= threshold for row in scored)
        figures[Key(Kind.UNCERTAINTY)] += sum(row.uncertainty for row in scored)
        thresholds = zip(scorer.class_ids, scorer.thresholds, strict=True)
        for class_id in tree.with_ancestors(pk for pk, level in thresholds if level is not None):
            figures[Key(Kind.PREDICTABLE, class_id)] += len(scored)
        for found, count in Counter(row.found for row in scored).items():
            for class_id in tree.with_ancestors(json.loads(found)):
                figures[Key(Kind.PREDICTED, class_id)] += count
    return figures


def _areas(cells: Profile | None) -> dict[Key, float]:
    if cells is None:
        return {}
    sums = zip(map(Key.from_code, cells.codes), cells.amounts.sum(axis=(1, 2)), strict=True)
    return {key: amount for key, amount in sums if key.kind == Kind.AREA}


def _extent(rows: list[_Row], parts: Parts) -> tuple[float | None, float | None]:
    metres = parts.rules.scale.metres_per_pixel if parts.rules.scale else 0
    spans = [
        (r.station_m, r.station_m + r.height * metres) for r in rows if r.station_m is not None
    ]
    return (min(spans)[0], max(end for _, end in spans)) if spans else (None, None)


def _track(rows: list[_Row]) -> str:
    fixes = [(row.longitude, row.latitude) for row in rows if row.latitude is not None]
    points = np.array(fixes, dtype=np.float64).reshape(-1, 2)
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return ""
    # Relative to the first fix, since OpenCV works in single precision.
    stretch = (math.cos(math.radians(points[0, 1])), 1)
    relative = ((points - points[0]) * stretch).astype(np.float32)
    corners = cv2.approxPolyDP(relative, _TRACK_TOLERANCE, False)[:, 0] / stretch + points[0]
    # A GeoJSON line needs two positions.
    return json.dumps(corners.round(6).tolist() * (2 if len(corners) == 1 else 1))
