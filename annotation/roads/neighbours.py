"""The frames next to a frame in its lane."""

from django.db.models import Q, QuerySet

from annotation.roads.models import Frame

EACH_WAY = 3


def neighbours_of(frame: Frame) -> list[Frame]:
    """The frame among those before and after it, in order along the road."""
    return [*reversed(frames_before(frame)[:EACH_WAY]), frame, *frames_after(frame)[:EACH_WAY]]


def frames_before(frame: Frame) -> QuerySet[Frame]:
    """The nearest first."""
    before = Q(position__lt=frame.position) | Q(pk__lt=frame.pk)
    return _lane(frame).filter(before, position__lte=frame.position).order_by("-position", "-pk")


def frames_after(frame: Frame) -> QuerySet[Frame]:
    after = Q(position__gt=frame.position) | Q(pk__gt=frame.pk)
    return _lane(frame).filter(after, position__gte=frame.position).order_by("position", "pk")


def _lane(frame: Frame) -> QuerySet[Frame]:
    return Frame.objects.filter(section=frame.section_id, survey=frame.survey_id, lane=frame.lane)
