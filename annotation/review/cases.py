"""One item of the inbox, laid out for an expert: the pictures to compare, and why."""

from typing import NamedTuple

from annotation.gallery.model_view import model_view
from annotation.geometry.shapes import Shape
from annotation.labels.models import STANDING_ORDER, Revision, Status
from annotation.labels.reading import standing_shapes
from annotation.queue.skipped import skips_of
from annotation.review.inbox import DOUBT, Item
from annotation.review.models import Comparison, Doubt
from annotation.review.notes import note_for
from annotation.roads.models import Frame


class Panel(NamedTuple):
    caption: str
    shapes: list[Shape] | None  # None where nothing is claimed, not even that it is intact
    revision: Revision | None = None


class Case(NamedTuple):
    frame: Frame
    revision: Revision | None
    note: str
    panels: list[Panel]
    has_rival: bool = False


def case_of(item: Item) -> Case:
    frame = Frame.objects.select_related("section__road", "survey").get(pk=item.frame)
    if item.revision is None:
        skips = skips_of(frame.pk).select_related("user")
        note = " ".join(f"{skip.user}: “{skip.skip_reason or 'no reason'}”." for skip in skips)
        return Case(
            frame, None, f"Nobody would label this frame. {note}", [Panel("Not labelled", None)]
        )

    revision = frame.revisions.select_related("author").get(pk=item.revision)
    panels = [Panel("This label", revision.shapes, revision)]
    if item.kind == DOUBT:
        if view := model_view(frame):
            panels.append(Panel(f"{view.scorer} suggests", view.shapes))
        return Case(frame, revision, doubt_in_words(revision.doubt), panels)

    note = note_for(revision)
    if comparison := Comparison.objects.filter(second=revision).first():
        note += f" Agreement: {comparison.agreement:.0%}."
    rival = _rival_of(revision)
    return Case(frame, revision, note, [*panels, rival] if rival else panels, bool(rival))


def doubt_in_words(doubt: Doubt) -> str:
    if doubt.sees_more:
        return "The model is sure of something that the label does not mark."
    return "The label marks something of which the model sees no trace."


def _rival_of(revision: Revision) -> Panel | None:
    """What the frame is labelled as, or is about to be, if this label is set aside."""
    if revision.status == Status.CONFIRMED:
        return None
    others = revision.frame.revisions.filter(region__isnull=True).exclude(pk=revision.pk)
    others = others.select_related("author").order_by(*STANDING_ORDER)
    if confirmed := list(others.filter(status=Status.CONFIRMED)):
        return Panel("The label that counts now", standing_shapes(confirmed), confirmed[-1])
    waiting = others.filter(status=Status.PENDING).last()
    return Panel("The other label, also in review", waiting.shapes, waiting) if waiting else None
