"""The record of a closed survey. It copies names too, so that no later edit reaches it."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef

from annotation.roads.models import Section, Survey
from annotation.statistics.census import Census
from annotation.statistics.spreadsheets import Value, as_text
from learning.inspection.snapshot import Snapshot

DAMAGED, INTACT = "damaged", "intact"
CLEARED, NOT_OPENED = "cleared by the model", "not opened"
_HEADER = ("road", "section", "station_m", "file", "sha256", "outcome", "classes", "revisions")


class Pinned(NamedTuple):
    sections: list[dict[str, Any]]
    frame_list: str  # a name in file storage


class _Frame(NamedTuple):
    station_m: float | None
    file: Value
    sha256: str
    outcome: str
    classes: Sequence[str]
    revisions: str


def pin(survey: Survey, now: Snapshot) -> Pinned:
    """The list goes through a file, since a million frames make over 100 MB."""
    figures = []
    with TemporaryFile() as file:
        text = TextIOWrapper(file, "utf-8-sig", newline="")
        table = csv.writer(text)
        table.writerow(_HEADER)
        for section, frames in _by_section(survey, now):
            place = as_text(section.road.name), as_text(str(section))
            table.writerows(
                (*place, *f[:4], as_text("; ".join(f.classes)) if f.classes else "", f.revisions)
                for f in frames
            )
            figures.append(_figures(section, frames))
        text.detach()
        name = f"inspections/{survey.project_id}/{uuid4().hex}.csv"
        return Pinned(figures, default_storage.save(name, File(file)))


def _by_section(survey: Survey, now: Snapshot) -> Iterator[tuple[Section, list[_Frame]]]:
    outcomes = _outcomes(now.census)
    names = dict(survey.project.classes.values_list("pk", "name"))
    classes = {pk: [names[one] for one in sorted(found)] for pk, found in now.distress.items()}
    revisions = {pk: " ".join(str(x.revision_id) for x in own) for pk, own in now.labels.items()}
    rows = survey.frames.order_by("position", "pk").values_list("pk", "station_m", "path", "sha256")
    surveyed = survey.project.sections.filter(Exists(survey.frames.filter(section=OuterRef("pk"))))
    for section in surveyed.select_related("road").order_by("road", "pk"):
        frames = [
            _Frame(m, as_text(path), sha, outcomes[pk], classes.get(pk, ()), revisions.get(pk, ""))
            for pk, m, path, sha in rows.filter(section=section)
            if pk in outcomes  # or else it was imported after the snapshot
        ]
        if frames:
            yield section, frames


def _outcomes(census: Census) -> dict[int, str]:
    cases = [census.damaged, census.opened, census.unseen & ~np.isnan(census.scores)]
    words = np.array([DAMAGED, INTACT, CLEARED, NOT_OPENED], object)[np.select(cases, [0, 1, 2], 3)]
    return dict(zip(census.ids.tolist(), words.tolist(), strict=True))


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
