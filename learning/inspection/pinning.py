"""The record of a closed survey. It copies names too, so that no later edit reaches it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotation.roads.models import Section, Survey
from annotation.statistics.spreadsheets import csv_bytes
from learning.inspection.snapshot import Snapshot

DAMAGED, INTACT = "damaged", "intact"
CLEARED, NOT_OPENED = "cleared by the model", "not opened"
_HEADER = ("road", "section", "station_m", "file", "sha256", "outcome", "classes", "revisions")


class Pinned(NamedTuple):
    sections: list[dict[str, Any]]
    frame_list: str  # a name in file storage


class _Frame(NamedTuple):
    section: Section
    station_m: float | None
    path: str
    sha256: str
    outcome: str
    classes: list[str]
    revision_ids: list[int]

    def row(self) -> tuple[Any, ...]:
        place = self.section.road.name, str(self.section), self.station_m
        revisions = " ".join(map(str, self.revision_ids))
        return *place, self.path, self.sha256, self.outcome, "; ".join(self.classes), revisions


def pin(survey: Survey, now: Snapshot) -> Pinned:
    frames = list(_frames(survey, now))
    table = ContentFile(csv_bytes([_HEADER, *(frame.row() for frame in frames)]))
    return Pinned(
        [_figures(section, list(own)) for section, own in groupby(frames, lambda f: f.section)],
        default_storage.save(f"inspections/{survey.project_id}/{uuid4().hex}.csv", table),
    )


def _frames(survey: Survey, now: Snapshot) -> Iterator[_Frame]:
    census = now.census
    cases = [census.damaged, census.opened, census.unseen & ~np.isnan(census.scores)]
    words = np.select(cases, [DAMAGED, INTACT, CLEARED], NOT_OPENED)
    outcomes = dict(zip(census.ids.tolist(), words.tolist(), strict=True))
    names = dict(survey.project.classes.values_list("pk", "name"))
    sections = survey.project.sections.select_related("road").in_bulk()
    rows = survey.frames.order_by("section__road", "section", "position", "pk").values_list(
        "pk", "section", "station_m", "path", "sha256"
    )
    for pk, section_id, station, path, sha256 in rows:
        if pk in outcomes:  # or else it was imported after the snapshot
            classes = [names[class_id] for class_id in sorted(now.distress.get(pk, ()))]
            revisions = [label.revision_id for label in now.labels.get(pk, ())]
            yield _Frame(
                sections[section_id], station, path, sha256, outcomes[pk], classes, revisions
            )


def _figures(section: Section, frames: list[_Frame]) -> dict[str, Any]:
    outcomes = Counter(frame.outcome for frame in frames)
    classes = Counter(name for frame in frames for name in frame.classes)
    return {
        "road": section.road.name,
        "section": str(section),
        "frames": len(frames),
        "damaged": outcomes[DAMAGED],
        "intact": outcomes[INTACT],
        "cleared": outcomes[CLEARED],
        "classes": [{"name": name, "frames": count} for name, count in classes.most_common()],
    }
