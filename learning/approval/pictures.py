"""A report's gallery as the page shows it."""

from typing import NamedTuple

from django.db.models import Q

from annotation.geometry.shapes import Shape
from annotation.labels.blindness import held_blind, note_model_seen
from annotation.labels.models import Revision
from annotation.labels.reading import standing_shapes
from annotation.roads.models import Frame
from learning.approval.models import Report


class Pane(NamedTuple):
    shapes: list[Shape]
    errors: int | None


class Strip(NamedTuple):
    frame: Frame
    label: list[Shape] | None
    panes: list[Pane]  # the candidate, then the active model


def gallery_of(report: Report) -> dict[str, list[Strip]]:
    """Whoever has seen this can no longer label its frames blind, which is noted."""
    entries = [entry for group in report.gallery.values() for entry in group]
    labelled = [entry["frame"] for entry in entries if "revisions" in entry]
    # An unlabelled frame may have been drawn for an audit since.
    frames = (
        Frame.objects.filter(pk__in=[entry["frame"] for entry in entries])
        .filter(Q(pk__in=labelled) | ~held_blind())
        .select_related("section__road")
        .in_bulk()
    )
    revisions = Revision.objects.in_bulk([pk for e in entries for pk in e.get("revisions", [])])
    note_model_seen(frames)
    return {
        name: [
            Strip(
                frames[entry["frame"]],
                standing_shapes([revisions[pk] for pk in entry["revisions"]])
                if "revisions" in entry
                else None,
                list(map(Pane, entry["shapes"], entry.get("errors", [None, None]))),
            )
            for entry in group
            if entry["frame"] in frames
        ]
        for name, group in report.gallery.items()
    }
