"""Which frames an export holds, and in which of its parts."""

from array import array
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from annotation.exports.options import ExportOptions
from annotation.labels.blindness import held_blind
from annotation.labels.models import Revision, Status
from annotation.roads.models import Frame, FrameState
from fissura.accounts.models import Project
from fissura.errors import InputError

FrameRow = Any  # a named tuple of _COLUMNS; model instances would double an export's time

_COLUMNS = (
    *("id", "path", "file", "width", "height", "survey_id", "section_id"),
    *("station_m", "lane", "latitude", "longitude", "taken_at"),
)
_CHUNK = 500


def select_frames(project: Project, options: ExportOptions) -> QuerySet[Frame]:
    frames = project.frames.all()
    if options.survey is not None:
        frames = frames.filter(survey=options.survey)
    if options.sections:
        frames = frames.filter(section__in=options.sections)
    if options.predictions:
        return frames.filter(prediction__isnull=False).exclude(held_blind())
    if options.state != FrameState.CONFIRMED:
        return frames.filter(state=options.state)
    # Frames with only a partial label count as unlabelled, but that label is confirmed too.
    confirmed = Revision.objects.filter(frame=OuterRef("pk"), status=Status.CONFIRMED)
    return frames.filter(Q(state=FrameState.CONFIRMED) | Exists(confirmed))


def split_by_section(frames: QuerySet[Frame], test_share: float) -> dict[str, QuerySet[Frame]]:
    """Neighbouring frames overlap, so a section goes to one side as a whole."""
    counts = dict(frames.values_list("section").annotate(Count("pk")).order_by("section"))
    if len(counts) < 2:
        raise InputError("A split by section needs frames in at least two sections.")
    missing, test = sum(counts.values()) * test_share, []
    for section in sorted(counts, key=counts.__getitem__, reverse=True)[1:]:
        if abs(missing - counts[section]) < abs(missing):
            test.append(section)
            missing -= counts[section]
    test = test or [min(counts, key=counts.__getitem__)]
    return {"train/": frames.exclude(section__in=test), "test/": frames.filter(section__in=test)}


def in_chunks(frames: QuerySet[Frame]) -> Iterator[list[FrameRow]]:
    """The ids are read first, so that no query stays open while the files are written."""
    ids = array("q", frames.order_by("pk").values_list("pk", flat=True).iterator())
    for start in range(0, len(ids), _CHUNK):
        chunk = Frame.objects.filter(pk__in=ids[start : start + _CHUNK].tolist())
        yield list(chunk.order_by("pk").values_list(*_COLUMNS, named=True))
