"""Keeps the stored measures of frames in step with their labels."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b

from django.db.models import TextField
from django.db.models.functions import Cast

from annotation.labels.models import STANDING_ORDER, Revision
from annotation.roads.models import Frame
from annotation.statistics.counting.measuring import measure
from annotation.statistics.counting.parts import Parts
from annotation.statistics.figures import Key, Kind, pack_figures
from annotation.statistics.models import Measure

Packed = tuple[bytes, bytes]  # figures and profile

_BATCH = 10


def look_up_measures(parts: Parts) -> tuple[dict[int, Packed], list[int]]:
    """The measures that still hold, by frame id, and the frames that must be measured anew."""
    histories = defaultdict(list)
    revisions = Revision.objects.filter(frame__in=parts.frames()).order_by(*STANDING_ORDER)
    for frame_id, *history in revisions.values_list("frame", "status", _created()):
        histories[frame_id].append(tuple(history))
    if not histories:
        return {}, []
    stored = Measure.objects.filter(frame__in=parts.frames()).values_list(
        "frame", "frame__station_m", "stamp", "figures", "profile"
    )
    valid = {
        frame_id: (bytes(figures), bytes(profile))
        for frame_id, station, stamp, figures, profile in stored
        if stamp == _stamp(parts, station, histories.get(frame_id, []))
    }
    return valid, [frame_id for frame_id in histories if frame_id not in valid]


def measure_frames(parts: Parts, frame_ids: list[int]) -> Iterator[Measure]:
    for first in range(0, len(frame_ids), _BATCH):
        batch = frame_ids[first : first + _BATCH]
        by_frame = defaultdict(list)
        annotated = Revision.objects.filter(frame__in=batch).annotate(created=_created())
        for revision in annotated.order_by(*STANDING_ORDER):
            by_frame[revision.frame_id].append(revision)
        for frame in Frame.objects.filter(pk__in=batch).only("width", "height", "station_m"):
            revisions = by_frame[frame.pk]
            figures, profile = measure(frame, revisions, parts.rules)
            yield Measure(
                frame_id=frame.pk,
                stamp=_stamp(parts, frame.station_m, [(r.status, r.created) for r in revisions]),
                intact=Key(Kind.INTACT) in figures,
                damaged=Key(Kind.DAMAGED) in figures,
                found="".join(f",{key.subject}" for key in figures if key.kind == Kind.FOUND) + ",",
                figures=pack_figures(figures),
                profile=profile.pack() if profile else b"",
            )


def _stamp(parts: Parts, station_m: float | None, history: list[tuple[str, ...]]) -> str:
    # What a revision says never changes, so its time and its status stand for it.
    measured = (parts.rules.survey.pk, parts.rules.version, station_m, history)
    return blake2b(repr(measured).encode(), digest_size=8).hexdigest()


def _created() -> Cast:
    return Cast("created_at", TextField())  # parsing the time would cost more than the query
