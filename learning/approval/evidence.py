"""How many blind labels a verdict needs, and how many there are."""

from django.db.models import QuerySet

from annotation.labels.models import Revision
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project
from learning.approval.paired import FEWEST_STRETCHES
from learning.training.labels import blind_labels, count_up_to

FEWEST_FRAMES = 15
FEWEST_PATCHES = 30  # of distress, for any figure


def judging_labels(project: Project) -> QuerySet[Revision]:
    return blind_labels(project, FrameRole.TEST)


def blind_frame_count(project: Project) -> int:
    return judging_labels(project).values("frame").distinct().count()


def blind_labels_until_verdict(project: Project) -> int:
    """At the least: they must also show some distress."""
    labels = judging_labels(project)
    frames = FEWEST_FRAMES - count_up_to(FEWEST_FRAMES, labels)
    if frames >= FEWEST_STRETCHES:
        return frames
    return max(frames, FEWEST_STRETCHES - count_up_to(FEWEST_STRETCHES, labels, "frame__stretch"))
