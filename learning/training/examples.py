"""Frames and their confirmed labels as the engine takes them."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import overload

from django.db.models import Exists, OuterRef, QuerySet

from annotation.images.decode import Pixels, decode
from annotation.labels.models import Revision, Status
from annotation.roads.models import Frame
from fissura.accounts.models import Project
from learning.engine.examples import Example, LabelClass, Picture


class Examples(Sequence[Example]):
    """Shapes are read when a frame is indexed, so that memory follows use and not length."""

    def __init__(self, frames: Iterable[Frame], blind_only: bool = False) -> None:
        self.frames = list(frames)
        self._revisions = _usable(blind_only).order_by("confirmed_at", "pk")
        # Frame and revision ids of the examples whose image was read.
        self.opened: dict[Frame, list[int]] = {}

    def __len__(self) -> int:
        return len(self.frames)

    @overload
    def __getitem__(self, index: int) -> Example: ...
    @overload
    def __getitem__(self, index: slice) -> list[Example]: ...
    def __getitem__(self, index: int | slice) -> Example | list[Example]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return self.with_revision_ids(index)[0]

    def with_revision_ids(self, index: int) -> tuple[Example, list[int]]:
        frame = self.frames[index]
        labels = list(self._revisions.filter(frame=frame).only("shapes", "class_ids", "region"))
        picture, revision_ids = picture_of(frame), [label.pk for label in labels]

        def load() -> Pixels:
            pixels = picture.load()
            self.opened[frame] = revision_ids
            return pixels

        return Example(picture._replace(load=load), labels), revision_ids


def examples_of(frames: QuerySet[Frame], blind_only: bool = False) -> Examples:
    """Those of the frames that have a confirmed label."""
    labelled = frames.filter(Exists(_usable(blind_only).filter(frame=OuterRef("pk"))))
    ordered = labelled if labelled.ordered else labelled.order_by("pk")
    return Examples(ordered.prefetch_related("survey"), blind_only)


def _usable(blind_only: bool) -> QuerySet[Revision]:
    confirmed = Revision.objects.filter(status=Status.CONFIRMED)
    return confirmed.filter(blind=True) if blind_only else confirmed


def picture_of(frame: Frame) -> Picture:
    return Picture(
        partial(_grey_pixels, frame), frame.region_of_interest, frame.survey.mm_per_pixel
    )


def _grey_pixels(frame: Frame) -> Pixels:
    with frame.open() as file:
        return decode(file, grey=True)


def label_classes(project: Project, archived: bool = False) -> list[LabelClass]:
    """An archived class, where asked for, no longer counts as distress."""
    return [
        LabelClass(each.pk, each.name, each.is_distress and not each.archived, each.parent_id)
        for each in project.classes.all()
        if archived or not each.archived
    ]
