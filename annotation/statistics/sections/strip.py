"""A section's frames in order along the road, with what is known about each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import BooleanField, ExpressionWrapper, QuerySet

from annotation.labels.blindness import held_blind
from annotation.roads.models import Frame, FrameState, Survey
from annotation.statistics.figures import ENTRY, Key, Kind
from annotation.statistics.scale import scale_of

_GAP_FACTOR = 2.5  # frames further apart than this many usual distances leave a gap
_LONGEST_VIEW_M = 10  # however few frames there are, none stands for more road than it can show


@dataclass(slots=True)
class Stop:
    id: int
    lane: str
    position: float
    has_station: bool
    state: str  # a frame state, or more exactly "intact", "damaged" or "cleared"
    is_confirmed: bool
    predicted: float | None
    figures: dict[int, float]
    frame_pixels: int
    metres_per_pixel: float | None
    length: float  # of road that the frame shows, where that is known

    def of(self, kind: Kind, subject: int = 0) -> float:
        return self.figures.get(Key(kind, subject).code, 0)

    def share(self, class_id: int) -> float:
        """How much of the frame shows the class."""
        return self.of(Kind.PIXELS, class_id) / self.frame_pixels


def load_stops(frames: QuerySet[Frame], survey: Survey) -> list[Stop]:
    scale = scale_of(survey)
    metres = scale.metres_per_pixel if scale else None
    rows = frames.values_list(
        *("pk", "lane", "position", "station_m", "state", "width", "height"),
        *("measure__figures", "prediction__distress"),
        ExpressionWrapper(held_blind(), BooleanField()),
    )
    stops = []
    for pk, lane, position, station, state, width, height, packed, score, is_blind in rows:
        waits = state == FrameState.UNLABELLED
        stop = Stop(
            id=pk,
            lane=lane,
            position=position,
            has_station=station is not None,
            state="cleared" if waits and pk <= (survey.cleared_through or 0) else state,
            is_confirmed=state == FrameState.CONFIRMED,
            predicted=score if waits and not is_blind else None,
            figures=dict(np.frombuffer(packed, ENTRY).tolist()) if packed else {},
            frame_pixels=width * height,
            metres_per_pixel=metres,
            length=height * metres if metres and station is not None else 0,
        )
        if packed and (stop.of(Kind.DAMAGED) or stop.of(Kind.INTACT)):
            stop.state = "damaged" if stop.of(Kind.DAMAGED) else "intact"
        stops.append(stop)
    return stops


def usual_distance(stops: Sequence[Stop]) -> float:
    steps = np.diff(np.unique([stop.position for stop in stops]))
    usual = float(np.median(steps)) if len(steps) else 1.0
    return min(usual, _LONGEST_VIEW_M) if any(stop.has_station for stop in stops) else usual


def spans(stops: Sequence[Stop]) -> list[tuple[float, float]]:
    """The road that each frame stands for: up to the next frame, unless there is a gap."""
    usual = usual_distance(stops)
    positions = np.array([stop.position for stop in stops])
    following = np.append(positions, np.inf)[positions.searchsorted(positions, side="right")]
    result = []
    for stop, after in zip(stops, following.tolist(), strict=True):
        reach = stop.length * 1.05 if stop.length else usual * _GAP_FACTOR
        joins = after - stop.position <= reach
        result.append((stop.position, after if joins else stop.position + (stop.length or usual)))
    return result
