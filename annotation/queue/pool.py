"""Puts frames into the pool."""

import random
from collections import Counter
from collections.abc import Sequence

from annotation.predictions.models import Prediction
from annotation.queue.models import PoolEntry, Purpose
from annotation.queue.steering import steering_of
from annotation.roads.models import Frame
from annotation.stretches.models import FrameRole


def add_to_pool(frames: Sequence[Frame]) -> None:
    """Frames without a prediction take turns section by section, in random order within each."""
    if not frames:
        return
    predictions = Prediction.objects.filter(frame__in=frames).defer("embedding").in_bulk()
    steering = steering_of({frame.section_id for frame in frames})
    turns = Counter[int]()
    entries: list[PoolEntry] = []
    for frame in random.Random(frames[0].pk).sample(frames, len(frames)):
        turns[frame.section_id] += 1
        spread = -turns[frame.section_id] - len(entries) / len(frames)
        known = predictions.get(frame.pk)
        crew, raised = steering[frame.section_id]
        entries.append(
            PoolEntry(
                frame_id=frame.pk,
                project_id=frame.project_id,
                survey_id=frame.survey_id,
                section_id=frame.section_id,
                reserved=Purpose.BLIND if frame.blind else "",
                trains=frame.role == FrameRole.TRAIN,
                teach=known.uncertainty if known and not frame.blind else spread,
                inspect=known.distress if known and not frame.blind else spread,
                scorer_id=known.scorer_id if known else None,
                crew=crew,
                raised=raised and not frame.blind,
            )
        )
    PoolEntry.objects.bulk_create(entries, ignore_conflicts=True)


def reserve(frame: Frame, purpose: Purpose, **fields: object) -> None:
    """Put a frame in the pool for one purpose only, even if it has a label."""
    add_to_pool([frame])
    PoolEntry.objects.filter(pk=frame.pk).update(reserved=purpose, **fields)
