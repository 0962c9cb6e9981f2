"""How many blind labels a verdict needs, and how many there are."""

from datetime import datetime

from django.db.models import QuerySet

from annotation.labels.models import Revision
from annotation.queue.models import PoolEntry, Purpose
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project
from learning.approval.paired import FEWEST_STRETCHES
from learning.training.labels import blind_labels

FEWEST_FRAMES = 15
FEWEST_PATCHES = 30  # of distress, for any figure
_PLENTY = 300  # stretches are short, so this many frames lie on enough of them


def judging_labels(project: Project) -> QuerySet[Revision]:
    return blind_labels(project, FrameRole.TEST)


def blind_frame_count(project: Project) -> int:
    return judging_labels(project).values("frame").distinct().count()


def blind_frames_since(project: Project, moment: datetime) -> int:
    """Reads a short range of an index, where the whole count joins every label to its frame."""
    new = judging_labels(project).filter(confirmed_at__gt=moment)
    return new.values("frame").distinct().count()


def blind_labels_until_verdict(project: Project) -> int | None:
    """At the least, since they must also show distress. None: the project has too little road."""
    labelled = set(judging_labels(project).values_list("frame", "frame__stretch")[:_PLENTY])
    if not _lacking(labelled):
        return 0
    sample = PoolEntry.objects.filter(
        project=project, reserved=Purpose.BLIND, frame__role=FrameRole.TEST
    )
    waiting = set(sample.values_list("frame", "frame__stretch")[:_PLENTY])
    return None if _lacking(labelled | waiting) else _lacking(labelled)


def _lacking(frames: set[tuple[int, int]]) -> int:
    stretches = {stretch for _, stretch in frames}
    return max(FEWEST_FRAMES - len(frames), FEWEST_STRETCHES - len(stretches), 0)
