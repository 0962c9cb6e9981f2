"""Where a section got worse between two surveys, by confirmed labels alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from annotation.classes.models import LabelClass
from annotation.statistics.figures import Kind
from annotation.statistics.sections.strip import Stop, usual_distance

GROWTH = 1.25  # less than this may be no more than two people's way of drawing


class Worsening(NamedTuple):
    now: Stop
    before: Stop
    new: list[LabelClass]
    grown: list[LabelClass]


class Comparison(NamedTuple):
    compared: int  # places that are labelled in both surveys
    worse: list[Worsening]


def compare(now: Sequence[Stop], before: Sequence[Stop], classes: list[LabelClass]) -> Comparison:
    """Both are of one lane. Damage is new only if no earlier frame that overlaps it shows it."""
    before = [stop for stop in before if stop.has_station]
    positions = [stop.position for stop in before]
    reach = 0.9 * min(usual_distance(before), usual_distance(now))
    compared, worse = 0, []
    for stop in now:
        if not stop.has_station or not stop.figures:
            continue
        near = max(reach, stop.length * 0.5)
        first = bisect_left(positions, stop.position - near)
        earlier = before[first : bisect_right(positions, stop.position + near)]
        known = [found for found in classes if _comparable(stop, earlier, found.pk)]
        compared += bool(known)
        shown = [found for found in known if stop.of(Kind.FOUND, found.pk)]
        new = [c for c in shown if not any(old.of(Kind.FOUND, c.pk) for old in earlier)]
        grown = [c for c in shown if c not in new and _has_grown(stop, earlier, c.pk)]
        if new or grown:
            nearest = min(earlier, key=lambda old: abs(old.position - stop.position))
            worse.append(Worsening(stop, nearest, new, grown))
    return Comparison(compared, worse)


def _comparable(stop: Stop, earlier: Sequence[Stop], class_id: int) -> bool:
    """A partial label cannot say that the rest of its frame was free of damage."""
    finished = all(old.is_confirmed and old.of(Kind.LOOKED_FOR, class_id) for old in earlier)
    return bool(earlier and finished and stop.of(Kind.LOOKED_FOR, class_id))


def _has_grown(stop: Stop, earlier: Sequence[Stop], class_id: int) -> bool:
    has_scales = all(one.metres_per_pixel for one in (stop, *earlier))

    def size(one: Stop) -> float:
        area = one.of(Kind.PIXELS, class_id) * (one.metres_per_pixel or 0) ** 2
        return area if has_scales else one.share(class_id)

    return size(stop) >= GROWTH * max(map(size, earlier))
