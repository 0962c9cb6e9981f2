from django.db.models import Q

from annotation.roads.models import Frame

EACH_WAY = 3


def neighbours_of(frame: Frame) -> list[Frame]:
    """The frame among those before and after it in its lane, in order along the road."""
    lane = Frame.objects.filter(section=frame.section_id, survey=frame.survey_id, lane=frame.lane)
    position = frame.position
    before = lane.filter(Q(position__lt=position) | Q(pk__lt=frame.pk), position__lte=position)
    after = lane.filter(Q(position__gt=position) | Q(pk__gt=frame.pk), position__gte=position)
    return [
        *reversed(before.order_by("-position", "-pk")[:EACH_WAY]),
        frame,
        *after.order_by("position", "pk")[:EACH_WAY],
    ]
