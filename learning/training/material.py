"""What a round learns from. Its size has a ceiling, however many labels there are."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef

from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project
from learning.training.examples import Examples
from learning.training.labels import blind_labels, frames_with, shuffled, training_labels
from learning.versions.lookup import lessons_behind
from learning.versions.models import Version

# More than the engine reads, which leaves it room to favour rare classes.
MOST_NEW = 3000
MOST_REPLAYED = 1500
MOST_CALIBRATION = 400


class Material(NamedTuple):
    new: Examples
    replay: Examples
    calibration: Examples
    labelled_frames: int


def gather_material(project: Project, parent: Version | None, seed: int) -> Material:
    labels = unseen = training_labels(project)
    if parent:
        unseen = labels.exclude(Exists(lessons_behind(parent).filter(revision=OuterRef("pk"))))
    seen = frames_with(labels).exclude(pk__in=unseen.values("frame"))
    calibration = frames_with(blind_labels(project, FrameRole.CALIBRATE))
    return Material(
        Examples(shuffled(frames_with(unseen), seed)[:MOST_NEW]),
        Examples(shuffled(seen, seed)[:MOST_REPLAYED]),
        Examples(shuffled(calibration)[:MOST_CALIBRATION], blind_only=True),
        frames_with(labels).count(),
    )
