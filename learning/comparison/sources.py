"""Where a comparison's patches come from: a project's confirmed labels, or GAPs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.db.models import Count, Q

from annotation.roads.models import FrameState, Road
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.progress import Progress
from learning.engine.paper.gaps import read_gaps
from learning.engine.paper.patchsets import Patches
from learning.engine.paper.sampling import sample_patches
from learning.training.examples import examples_of, label_classes


class Source(NamedTuple):
    name: str
    draw: Callable[[int, Progress], Patches]  # takes the budget in patches


def gaps_source(folder: Path) -> Source:
    return Source(f"GAPs patches in {folder.resolve()}", partial(read_gaps, folder))


def project_source(project: Project, test_road: str | None, without_paint: bool) -> Source:
    road = _test_road(project, test_road)
    if road:
        test, held_out = Q(section__road=road), [FrameRole.CALIBRATE, FrameRole.TEST]
    else:
        test, held_out = Q(role=FrameRole.TEST), [FrameRole.CALIBRATE]
    conditions = {
        "train": ~test & Q(role=FrameRole.TRAIN),
        "validation": ~test & Q(role__in=held_out),
        "test": test,
    }

    def draw(budget: int, progress: Progress) -> Patches:
        splits = {name: examples_of(project.frames.filter(q)) for name, q in conditions.items()}
        classes = label_classes(project)
        return sample_patches(
            splits, classes, budget, without_paint=without_paint, progress=progress
        )

    tested_on = road.name if road else "other stretches of the same road, not on another road"
    paint = ", without road paint" if without_paint else ""
    return Source(f"the labels of {project.name}, tested on {tested_on}{paint}", draw)


def _test_road(project: Project, name: str | None) -> Road | None:
    """None if only one road has labels."""
    confirmed = Count("sections__frames", Q(sections__frames__state=FrameState.CONFIRMED))
    roads = list(project.roads.annotate(labels=confirmed).filter(labels__gt=0).order_by("pk"))
    if not roads:
        raise InputError("There are no confirmed labels to compare on. Import or make some first.")
    if name is None:
        fifth = sum(road.labels for road in roads) / 5
        return min(roads, key=lambda road: abs(road.labels - fifth)) if len(roads) > 1 else None
    for road in roads:
        if road.name.casefold() == name.casefold():
            return road
    names = ", ".join(road.name for road in roads)
    raise InputError(f"No road “{name}” has confirmed labels. These do: {names}.")
