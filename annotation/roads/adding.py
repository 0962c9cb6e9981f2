from collections.abc import Sequence

from django.db import transaction

from annotation.queue.pool import add_to_pool
from annotation.roads.models import Frame
from annotation.statistics.changes import note_changed


@transaction.atomic
def add_frames(frames: Sequence[Frame]) -> None:
    """Save new frames, which then wait in the pool."""
    Frame.objects.bulk_create(frames)
    add_to_pool(frames)
    note_changed([frame.pk for frame in frames])
