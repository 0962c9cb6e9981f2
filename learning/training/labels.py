"""Which labels there are to learn from and to be judged on. No query here reads a shape."""

from django.db.models import F, QuerySet

from annotation.labels.models import Revision, Status
from annotation.queue.models import Purpose
from annotation.roads.models import Frame
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project

# Multiplying by the golden share of a prime spreads neighbouring ids evenly over its range.
_PRIME = 2_147_483_647
_STRIDE = 1_327_217_885


def confirmed(project: Project) -> QuerySet[Revision]:
    return Revision.objects.filter(project=project, status=Status.CONFIRMED)


def training_labels(project: Project) -> QuerySet[Revision]:
    return confirmed(project).filter(frame__role=FrameRole.TRAIN)


def blind_labels(project: Project, role: FrameRole) -> QuerySet[Revision]:
    # An audit is blind too, but draws only frames that one model has cleared.
    blind = confirmed(project).filter(blind=True, frame__role=role)
    return blind.exclude(assignment__purpose=Purpose.AUDIT)


def frames_with(labels: QuerySet[Revision]) -> QuerySet[Frame]:
    return Frame.objects.filter(pk__in=labels.values("frame"))


def count_up_to(most: int, labels: QuerySet[Revision]) -> int:
    """How many frames have these labels. Stopping early keeps this cheap enough to poll."""
    return len(labels.values_list("frame").distinct()[:most])


def shuffled(frames: QuerySet[Frame], seed: int = 0) -> QuerySet[Frame]:
    """A repeatable order whose every beginning is spread over all the frames."""
    offset = seed * (_PRIME // 7) % _PRIME
    return frames.order_by((F("pk") * _STRIDE + offset) % _PRIME).prefetch_related("survey")
