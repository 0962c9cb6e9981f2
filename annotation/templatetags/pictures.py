from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django import template
from django.urls import reverse

from annotation.classes.models import LabelClass
from annotation.gallery.outlines import path_data
from annotation.geometry.shapes import Shape
from annotation.roads.models import Frame

register = template.Library()

IGNORED_COLOUR = "#c8ccd4"


class Mark(NamedTuple):
    path: str
    name: str
    colour: str
    line_width: str  # in frame pixels, for a polyline; empty for an area
    is_ignored: bool


@register.inclusion_tag("parts/frame_picture.html", takes_context=True)
def frame_picture(
    context: template.Context,
    frame: Frame,
    shapes: Iterable[Shape] | None,
    classes: Iterable[LabelClass] | Mapping[int, LabelClass],
    size: int = 640,
    region: Iterable[Shape] | None = None,
    dimmed: bool = False,
) -> dict[str, Any]:
    """The frame's image, reduced to `size`, under its shapes and a partial label's region.

    With `dimmed`, what lies outside the region of interest is dark, as annotators saw it.
    """
    by_id = classes if isinstance(classes, Mapping) else {found.pk: found for found in classes}
    tolerance = max(frame.width, frame.height) / size / 2
    address = reverse("api-frame-image", args=[context["project"].slug, frame.pk])
    of_interest = frame.region_of_interest if dimmed else None
    return {
        "frame": frame,
        "image": f"{address}?size={size}",
        "marks": [_mark(group, by_id, tolerance) for group in _grouped(shapes or [])],
        "region": "".join(path_data(shape, tolerance) for shape in region or []),
        "of_interest": "".join(path_data(shape, tolerance) for shape in of_interest or []),
    }


def _grouped(shapes: Iterable[Shape]) -> Iterable[list[Shape]]:
    """An imported mask comes in hundreds of separate pieces, which can share one path."""
    groups: dict[object, list[Shape]] = defaultdict(list)
    for index, shape in enumerate(shapes):
        is_piece = shape["kind"] == "mask" and shape["origin"] == "imported"
        groups[("pieces", shape["class_id"]) if is_piece else index].append(shape)
    return groups.values()


def _mark(group: list[Shape], classes: Mapping[int, LabelClass], tolerance: float) -> Mark:
    shape, path = group[0], "".join(path_data(piece, tolerance) for piece in group)
    line_width = f"{shape['width']:g}" if shape["kind"] == "polyline" else ""
    if shape["class_id"] is None:
        return Mark(path, "ignored", IGNORED_COLOUR, line_width, is_ignored=True)
    found = classes[shape["class_id"]]
    return Mark(path, found.name, found.colour, line_width, is_ignored=False)


@register.inclusion_tag("gallery/legend.html")
def legend(shapes: Iterable[Shape], classes: Mapping[int, LabelClass]) -> dict[str, Any]:
    """The classes that these shapes mark."""
    marked = {shape["class_id"] for shape in shapes}
    return {"found": [found for pk, found in classes.items() if pk in marked]}
