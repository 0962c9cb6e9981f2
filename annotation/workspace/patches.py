"""The candidate grid's patches: small squares in which the model suspects distress."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.geometry.shapes import Shape, bounds, box
from annotation.labels.models import WAITING, Status
from annotation.predictions.maps import ProbabilityMap
from annotation.predictions.suggestions import suggest
from annotation.queue.claiming import claim_for_grid
from annotation.queue.leases import held_by, release, renew, skip
from annotation.queue.models import Assignment, Purpose
from annotation.roads.models import Frame
from annotation.workspace.disclosure import Opinion, sight_of
from annotation.workspace.holding import outdated
from annotation.workspace.tasks import active_class_ids, frame_to_show
from fissura.accounts.models import Project, User

SIDE = 4  # in cells of the map: the paper's 64 pixels at the usual stride
MOST_PER_FRAME = 3
_MOST_ROUNDS = 12


@dataclass(frozen=True)
class Patch:
    frame: Frame
    assignment: Assignment
    class_id: int
    region: Shape
    shapes: list[Shape]


def take_patches(project: Project, user: User, count: int, *, resume: bool) -> list[Patch]:
    """At least `count`, if there are that many. Their frames are leased, so nobody shares one."""
    class_ids = active_class_ids(project.pk)
    held = held_by(project, user).filter(purpose=Purpose.GRID).order_by("pk")
    if resume:
        release(project, user, outdated(held))
    resumed = list(held) if resume else []
    renew(project, user, [assignment.pk for assignment in resumed])
    patches = [patch for each in resumed for patch in _patches_of(each, user, class_ids)]
    for _ in range(_MOST_ROUNDS):
        frames_wanted = math.ceil((count - len(patches)) / MOST_PER_FRAME)
        if frames_wanted <= 0 or not (claimed := claim_for_grid(project, user, frames_wanted)):
            break
        patches += [patch for each in claimed for patch in _patches_of(each, user, class_ids)]
    return patches


def _patches_of(assignment: Assignment, user: User, class_ids: Collection[int]) -> list[Patch]:
    [frame] = frame_to_show(assignment.frame_id)
    opinion = sight_of(frame, user).disclose()
    found = _best_patches(frame, opinion, class_ids) if opinion else ()
    patches = [Patch(frame, assignment, *each) for each in found]
    if not patches:
        skip(assignment, "No patch is left to ask about.")
    return patches


def _best_patches(
    frame: Frame, opinion: Opinion, class_ids: Collection[int]
) -> Iterator[tuple[int, Shape, list[Shape]]]:
    """The strongest findings first, each at least a patch's width from the others."""
    thresholds = list(opinion.thresholds_for(class_ids).items())
    probabilities, cell = opinion.map
    strength = np.stack(
        [_strength(plane, at) for plane, (_, at) in zip(probabilities, thresholds, strict=True)]
    )
    for answered in _answered_regions(frame):
        left, top, right, bottom = (round(edge / cell) for edge in bounds(answered))
        strength[:, max(0, top - SIDE + 1) : bottom, max(0, left - SIDE + 1) : right] = 0

    for _ in range(MOST_PER_FRAME):
        channel, row, column = map(int, np.unravel_index(strength.argmax(), strength.shape))
        if strength[channel, row, column] <= 0:
            return
        strength[:, _near(row), _near(column)] = 0
        class_id, threshold = thresholds[channel]
        left, top = round(column * cell), round(row * cell)
        width, height = (
            min(round(SIDE * cell), room) for room in (frame.width - left, frame.height - top)
        )
        part = probabilities[channel : channel + 1, row : row + SIDE, column : column + SIDE]
        if shapes := suggest(ProbabilityMap(part, cell), {class_id: threshold}, width, height):
            for shape in shapes:
                shape["points"] = [[x + left, y + top] for x, y in shape["points"]]
            yield class_id, box((left, top, left + width, top + height), None), shapes


def _strength(plane: NDArray[np.float32], threshold: float | None) -> NDArray[np.float32]:
    """For the patch whose top-left cell this is. Its middle counts most, which centres it."""
    suspected = np.where(plane >= (math.inf if threshold is None else threshold), plane, 0)
    weights = np.hanning(SIDE + 2)[1:-1]
    summed = cv2.sepFilter2D(
        suspected, -1, weights, weights, anchor=(0, 0), borderType=cv2.BORDER_CONSTANT
    )
    return summed.astype(np.float32)


def _near(index: int) -> slice:
    return slice(max(0, index - 2 * SIDE + 1), index + 2 * SIDE)


def _answered_regions(frame: Frame) -> Iterator[Shape]:
    partial = frame.revisions.filter(region__isnull=False, status__in=(Status.CONFIRMED, *WAITING))
    for region in partial.values_list("region", flat=True):
        yield from region or ()
