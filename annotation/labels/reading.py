from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotation.geometry.shapes import Shape
from annotation.geometry.truth import LabelLike
from annotation.labels.models import STANDING_ORDER, Revision, Status


def confirmed_labels(frame_ids: Iterable[int]) -> dict[int, list[Revision]]:
    """Each frame's confirmed revisions, oldest first, as `truth` merges them."""
    by_frame = defaultdict(list)
    confirmed = Revision.objects.filter(frame__in=frame_ids, status=Status.CONFIRMED)
    for revision in confirmed.order_by(*STANDING_ORDER):
        by_frame[revision.frame_id].append(revision)
    return by_frame


def standing_shapes(labels: Sequence[LabelLike]) -> list[Shape]:
    """The shapes of whole-frame labels, oldest first, less those that a later one overrules."""
    shapes: list[Shape] = []
    for label in labels:
        if label.region is None:
            # An earlier label's ignored regions do not hold for the classes of a later one.
            overruled = (None, *label.class_ids)
            shapes = [s for s in shapes if s["class_id"] not in overruled] + label.shapes
    return shapes


def classes_shown(labels: Sequence[LabelLike]) -> set[int]:
    """The classes that have a shape, in partial labels too, which no later whole one overrules."""
    shown: set[int] = set()
    for label in labels:
        if label.region is None:
            shown.difference_update(label.class_ids)
        shown.update(pk for shape in label.shapes if (pk := shape["class_id"]))
    return shown


def visible_shapes(labels: Sequence[LabelLike]) -> list[Shape]:
    """For a picture of the frame: the standing shapes, and those of its partial labels."""
    patches = [shape for label in labels if label.region is not None for shape in label.shapes]
    return standing_shapes(labels) + patches
