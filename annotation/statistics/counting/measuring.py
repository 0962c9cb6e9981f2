"""From one frame's revisions to its figures."""

from collections.abc import Sequence

import cv2
import numpy as np
from django.utils import timezone

from annotation.labels.models import Revision, Status
from annotation.labels.reading import classes_shown
from annotation.roads.models import Frame
from annotation.statistics.counting.evidence import Evidence
from annotation.statistics.counting.placing import Placer
from annotation.statistics.counting.rules import Rules
from annotation.statistics.figures import Figures, Key, Kind, no_figures
from annotation.statistics.profiles import Profile

# Masks break up into specks, so pieces this near to each other count as one mark.
_NEAR = np.ones((15, 15), np.uint8)


def measure(
    frame: Frame, revisions: Sequence[Revision], rules: Rules
) -> tuple[Figures, Profile | None]:
    """`revisions` are all of the frame's, in the order in which labels merge."""
    figures, tree, scale = _work(revisions), rules.tree, rules.scale
    labels = [revision for revision in revisions if revision.status == Status.CONFIRMED]
    evidence = Evidence(labels, frame.width, frame.height)
    placer = None
    if scale and frame.station_m is not None:
        placer = Placer(evidence, scale, frame.station_m)
        placer.add_grid(tree)

    looked_for = {pk for pk in evidence.covered if evidence.examined([pk]) is not None}
    found = set()
    for class_id in tree.with_ancestors(evidence.drawn):
        patch = evidence.marked([pk for pk in evidence.drawn if class_id in tree.lineage(pk)])
        if patch is None:
            continue
        found.add(class_id)
        pixels = int(np.count_nonzero(patch.pixels))
        figures[Key(Kind.FOUND, class_id)] = 1
        figures[Key(Kind.PIXELS, class_id)] = pixels
        pieces, _ = cv2.connectedComponents(cv2.dilate(patch.pixels.view(np.uint8), _NEAR))
        figures[Key(Kind.MARKS, class_id)] = pieces - 1  # less the background
        if placer:
            placer.add_area(class_id, patch)
        elif scale:
            figures[Key(Kind.AREA, class_id)] = pixels * scale.metres_per_pixel**2

    figures.update({Key(Kind.LOOKED_FOR, pk): 1 for pk in looked_for | found})
    is_whole = any(not label.is_partial for label in labels)
    if is_whole and classes_shown(labels) & tree.distress:
        figures[Key(Kind.MARKED)] = 1
    if found & tree.distress:
        figures[Key(Kind.DAMAGED)] = 1
        figures[Key(Kind.DAMAGED_IN_PART)] = not is_whole
    elif looked_for & tree.distress and is_whole:
        figures[Key(Kind.INTACT)] = 1
    return figures, placer.profile() if placer else None


def _work(revisions: Sequence[Revision]) -> Figures:
    """Every answer that a person gave took time, whatever became of it."""
    figures = no_figures()
    for revision in revisions:
        if revision.batch_id or not revision.author_id:
            continue
        accepted = sum(shape["origin"] == "suggested" for shape in revision.shapes)
        figures[Key(Kind.ACCEPTED)] += min(accepted, revision.suggestions_shown)
        figures[Key(Kind.SUGGESTED)] += revision.suggestions_shown
        figures[Key(Kind.SECONDS)] += revision.seconds
        figures[Key(Kind.ANSWERS_BY, revision.author_id)] += 1
        figures[Key(Kind.ANSWERS_ON, timezone.localdate(revision.created_at).toordinal())] += 1
    return figures
