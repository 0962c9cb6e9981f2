"""Gives new frames their permanent roles, and draws the blind sample."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from annotation.roads.models import Frame
from annotation.stretches.earth import in_space
from annotation.stretches.models import FrameRole, Stretch
from annotation.stretches.planning import (
    CREDIT_PER_FRAME,
    GAP_FRAMES,
    GAP_METRES,
    Layout,
    Planner,
    Span,
)
from fissura.accounts.models import Project

HELD_OUT = (FrameRole.TEST, FrameRole.CALIBRATE)
BLIND_SHARE = 0.5
MOST_BLIND = 200  # for one import: people label these whatever they show
_SAME_PLACE_M = 10  # what two drives' GPS may differ by
_NEARBY_DEGREES = 0.001


def assign_roles(project: Project, frames: Sequence[Frame]) -> list[Stretch]:
    """Set role, stretch and blindness on unsaved frames. Returns the new stretches, unsaved."""
    planner = _planner(project, len(frames))
    groups = defaultdict(list)
    for frame in _without_earlier_place(project, frames):
        groups[id(frame.section), frame.station_m is not None].append(frame)
    created = []
    for (_, by_station), group in groups.items():
        created += _assign_along(group, by_station, planner)
    held_out = [frame for frame in frames if frame.role in HELD_OUT]
    size = min(round(len(held_out) * BLIND_SHARE), MOST_BLIND)
    for frame in random.Random(len(frames)).sample(held_out, size):
        frame.blind = True
    return created


def _planner(project: Project, frames: int) -> Planner:
    """It goes on where the last import stopped, or many small imports would only ever train."""
    latest = project.frames.order_by("-pk").values_list("role", flat=True)[:60]
    trained = len(list(takewhile(lambda role: role == FrameRole.TRAIN, latest)))
    turn = Stretch.objects.filter(section__project=project, role__in=HELD_OUT).count()
    return Planner(frames, trained * CREDIT_PER_FRAME, turn)


def _assign_along(frames: list[Frame], by_station: bool, planner: Planner) -> list[Stretch]:
    section, gap = frames[0].section, GAP_METRES if by_station else GAP_FRAMES
    known = section.stretches.filter(by_station=by_station) if section.pk else []
    stretches = {Span(s.start, s.end, s.role): s for s in known}
    spans = planner.extend(Layout(list(stretches), gap), [frame.position for frame in frames])
    for span in spans:
        stretches[span] = Stretch(section=section, by_station=by_station, **span._asdict())
    layout = Layout(list(stretches), gap)
    for frame in frames:
        frame.role = layout.role_at(frame.position) or FrameRole.GAP
        if frame.role != FrameRole.GAP and (within := layout.around(frame.position)[0]):
            frame.stretch = stretches[within]
    return [stretches[span] for span in spans]


def _without_earlier_place(project: Project, frames: Sequence[Frame]) -> list[Frame]:
    """Where no stations tie frames to earlier stretches, GPS does: those take their roles here."""
    stationed = set(
        Stretch.objects.filter(section__project=project, by_station=True).values_list(
            "section", flat=True
        )
    )
    located = [
        (frame, (frame.latitude, frame.longitude))
        for frame in frames
        if frame.latitude is not None
        and frame.longitude is not None
        and (frame.station_m is None or frame.section.pk not in stationed)
    ]
    earlier = _frames_near(project, [position for _, position in located]) if located else []
    if not earlier:
        return list(frames)
    from scipy.spatial import KDTree  # slow to import, and most imports never get here

    tree = KDTree(in_space([(latitude, longitude) for latitude, longitude, _, _ in earlier]))
    points = in_space([position for _, position in located])
    _, nearest = tree.query(points, distance_upper_bound=_SAME_PLACE_M)
    placed = set()
    for (frame, _), index in zip(located, nearest.tolist(), strict=True):
        if index < len(earlier):
            frame.role, frame.stretch_id = earlier[index][2:]
            placed.add(frame.path)
    return [frame for frame in frames if frame.path not in placed]


def _frames_near(
    project: Project, positions: list[tuple[float, float]]
) -> list[tuple[float, float, str, int | None]]:
    latitudes, longitudes = (
        (min(axis) - _NEARBY_DEGREES, max(axis) + _NEARBY_DEGREES)
        for axis in zip(*positions, strict=True)
    )
    near = project.frames.filter(latitude__range=latitudes, longitude__range=longitudes)
    return list(near.values_list("latitude", "longitude", "role", "stretch"))  # type: ignore[arg-type]
