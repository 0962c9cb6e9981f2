"""The demo's invented roads: where they run, and what is wrong with them in each year."""

from dataclasses import dataclass, replace

import numpy as np

from annotation.synthetic.canvas import WHEEL_TRACKS_M, WIDTH_M
from annotation.synthetic.damage import Damage

_METRES_PER_DEGREE = 111_200

# Kinds of damage that come together on real roads.
_CLUSTERS = {
    "fatigue": ("alligator crack", "pothole", "long crack", "alligator crack"),
    "frost": ("cross crack", "long crack", "cross crack"),
    "trench": ("inlaid patch", "cross crack", "inlaid patch"),
    "repairs": ("applied patch", "alligator crack", "applied patch", "pothole"),
    "seam": ("open joint", "open joint", "long crack"),
    "binder": ("bleeding", "bleeding", "bleeding"),
}


@dataclass(frozen=True)
class Section:
    name: str
    length: int  # metres
    clusters: dict[int, str]  # by the station at which each begins


@dataclass(frozen=True)
class Road:
    name: str
    start: tuple[float, float]  # latitude and longitude
    heading: float  # degrees from north
    sections: tuple[Section, ...]

    def position(self, metres: float) -> tuple[float, float]:
        """Latitude and longitude at a distance from the start, along gentle bends."""
        steps = np.arange(round(metres))
        headings = np.radians(self.heading + 35 * np.sin(steps / 45) + 15 * np.sin(steps / 110))
        north, east = np.cos(headings).sum(), np.sin(headings).sum()
        latitude, longitude = self.start
        east /= np.cos(np.radians(latitude))
        return latitude + north / _METRES_PER_DEGREE, longitude + east / _METRES_PER_DEGREE


# Long enough for the test stretches that a verdict on a model needs, with damage in each.
ROADS = (
    Road(
        "Mill Road",
        (50.7102, 10.9204),
        60,
        (
            Section("MR-01", 100, {14: "frost", 48: "trench", 86: "fatigue"}),
            Section("MR-02", 100, {8: "fatigue", 30: "repairs", 52: "fatigue", 84: "repairs"}),
            Section("MR-03", 200, {30: "seam", 70: "trench", 106: "frost", 190: "fatigue"}),
        ),
    ),
    Road(
        "Orchard Way",
        (50.7104, 10.9212),
        0,
        (
            Section("OW-01", 200, {24: "binder", 64: "frost", 108: "seam", 190: "trench"}),
            Section("OW-02", 100, {}),
        ),
    ),
    Road(
        "Quarry Lane",
        (50.7102, 10.9228),
        130,
        (
            Section(
                "QL-01",
                200,
                {20: "repairs", 58: "seam", 102: "repairs", 150: "fatigue", 190: "binder"},
            ),
            Section("QL-02", 200, {40: "binder", 104: "binder", 140: "trench", 190: "frost"}),
        ),
    ),
)


def damages(section: Section, seed: int, *, a_year_on: bool) -> list[Damage]:
    """The section's damage by station. A year on, it has grown and there is more of it."""
    rng = np.random.default_rng(seed)
    found: list[Damage] = []
    for station, cluster in section.clusters.items():
        along = station + rng.random()
        track = rng.choice(WHEEL_TRACKS_M)
        for form in _CLUSTERS[cluster]:
            across = {"open joint": 0.5, "cross crack": WIDTH_M / 2}.get(form, track)
            found.append(Damage(form, across, along, int(rng.integers(2**31))))
            along += rng.uniform(0.3, 0.8) if form == "alligator crack" else rng.uniform(1.6, 2.8)
    if not a_year_on:
        return found
    grown = [replace(damage, growth=rng.uniform(1.1, 1.35)) for damage in found]
    for form in rng.choice(["long crack", "cross crack", "pothole"], len(section.clusters) + 1):
        place = rng.uniform((1, 2), (WIDTH_M - 1, section.length - 2))
        grown.append(Damage(form, place[0], place[1], int(rng.integers(2**31))))
    return grown
