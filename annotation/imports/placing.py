"""Gives each frame a road and a section: from the manifest, else its folders, else its track."""

import re
from collections import defaultdict
from dataclasses import dataclass

from annotation.formats.files import File
from annotation.imports.manifest import Place
from annotation.imports.video import SUFFIXES as VIDEO_SUFFIXES
from annotation.stretches.earth import distances_along

UNNAMED_ROAD = "Unnamed road"
_NAME_LENGTH = 200
# Folders that tools and cameras make, and which say nothing about the road.
_NO_PLACE = re.compile(
    r"images?|imgs?|jpe?g(images)?|photos?|fotos?|bilder|frames|videos?|data|dcim|default|obj_\w+"
    r"|(train(ing)?|val(id(ation)?)?|test|valid-test)[\d_]*|\d{3}[a-z_]{5}|v[12]|segmentation",
    re.I,
)


@dataclass
class Arrival:
    """An image on its way to become a frame."""

    file: File
    place: Place


def place_arrivals(
    arrivals: list[Arrival], survey: str, section_metres: float, is_addition: bool
) -> None:
    """`is_addition`: the survey holds other frames, whose track these do not continue."""
    tracks = defaultdict(list)
    for arrival in arrivals:
        place = arrival.place
        folders = [name for name in arrival.file.folders if not _NO_PLACE.fullmatch(name)]
        video = folders[-1] if folders and folders[-1].lower().endswith(VIDEO_SUFFIXES) else ""
        if place.section or place.road:
            place.section = place.section or "/".join(folders) or place.road
        elif video:
            place.road, place.section = survey, "/".join(folders)
            if place.station_m is not None:
                _cut(arrival, f"{place.section} ", section_metres)
        elif folders:
            place.road, place.section = "/".join(folders[:-1]), folders[-1]
        else:
            place.road = place.section = survey
            if place.position and place.station_m is None:
                tracks[place.lane].append(arrival)
        place.road = (place.road or UNNAMED_ROAD)[-_NAME_LENGTH:]
        place.section = place.section[-_NAME_LENGTH:]
    for track in tracks.values():
        _follow(track, is_addition or len(tracks) > 1, section_metres)


def _follow(track: list[Arrival], needs_name: bool, section_metres: float) -> None:
    track = in_driving_order(track)
    prefix = f"{track[0].file.name[-150:]} " if needs_name else ""
    distances = distances_along([a.place.position for a in track if a.place.position])
    for arrival, metres in zip(track, distances, strict=True):
        arrival.place.station_m = metres
        _cut(arrival, prefix, section_metres)


def in_driving_order(arrivals: list[Arrival]) -> list[Arrival]:
    """By time if all have one, and else by name, which is how they come."""
    times = [arrival.place.taken_at for arrival in arrivals if arrival.place.taken_at]
    if len(times) < len(arrivals):
        return arrivals
    return [arrivals[index] for index in sorted(range(len(times)), key=times.__getitem__)]


def _cut(arrival: Arrival, prefix: str, section_metres: float) -> None:
    start = (arrival.place.station_m or 0) // section_metres * section_metres
    arrival.place.section = f"{prefix}{_chainage(start)} to {_chainage(start + section_metres)}"


def _chainage(metres: float) -> str:
    return "{}+{:03}".format(*divmod(round(metres), 1000))
