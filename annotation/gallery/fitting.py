"""Which frames of some parts of the roads fit a wish."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q

from annotation.gallery.parts import Part
from annotation.gallery.wish import Wish
from annotation.roads.models import Frame
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.models import PART_LENGTH

_PARTS_PER_QUERY = 40


def fitting_frames(parts: Sequence[Part], wish: Wish, tree: ClassTree) -> Iterator[int]:
    """Their ids, in order along the roads."""
    columns = ["pk", "section", "survey", "lane", "position"]
    columns += ["prediction__found_class_ids"] if wish.predicted else []
    fitting = Frame.objects.filter(wish.frame_condition()).values(*columns)
    for first in range(0, len(parts), _PARTS_PER_QUERY):
        rows = list(fitting.filter(_within(parts[first : first + _PARTS_PER_QUERY])))
        if wish.predicted:
            kinds = {pk for pk in tree.classes if wish.predicted in tree.lineage(pk)}
            rows = [row for row in rows if kinds.intersection(row["prediction__found_class_ids"])]
        yield from (row["pk"] for row in sorted(rows, key=_along_the_roads))


def _within(parts: Sequence[Part]) -> Q:
    sections = defaultdict(list)
    for section, survey, number, lane in parts:
        sections[survey, number * PART_LENGTH, lane].append(section)
    condition = Q()
    for (survey, start, lane), ids in sections.items():
        along = Q(position__gte=start, position__lt=start + PART_LENGTH)
        condition |= Q(along, section__in=ids, survey=survey, lane=lane)
    return condition


def _along_the_roads(row: dict[str, Any]) -> tuple[Part, float, int]:
    part = (row["section"], row["survey"], int(row["position"] // PART_LENGTH), row["lane"])
    return part, row["position"], row["pk"]
