"""A scored survey whose likeliest frames have been inspected."""

import numpy as np
from django.db import transaction
from django.utils import timezone

from annotation.labels.models import Revision, Status
from annotation.labels.state import lock_frames, refresh_frames
from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.predictions.storing import Scored, store_predictions
from annotation.roads.adding import add_frames
from annotation.roads.models import Frame
from annotation.statistics.counting.catching_up import catch_up
from tests.support.factories import class_id, make_frames, make_scorer

EMPTY_MAP = pack_map(ProbabilityMap(np.zeros((2, 12, 20), np.float32), 16))


def crack(project):
    points = [[10, 10], [60, 40]]
    return {"kind": "box", "class_id": class_id(project), "points": points, "origin": "drawn"}


def scored_frames(project, how_many):
    """Frames in the inspect order. They share one image."""
    [first] = make_frames(project, 1)
    shared = {
        name: getattr(first, name)
        for name in ("project", "survey", "section", "file", "sha256", "width", "height")
    }
    frames = [
        Frame(path=f"copy-{n}.jpg", position=n, station_m=n, **shared) for n in range(1, how_many)
    ]
    add_frames(frames)
    frames.insert(0, first)
    scores = np.geomspace(0.99, 0.01, how_many).tolist()
    store_predictions(
        make_scorer(project),
        [
            Scored(f.pk, 0.5, score, 0.5, [], b"", EMPTY_MAP)
            for f, score in zip(frames, scores, strict=True)
        ],
    )
    return frames


@transaction.atomic
def confirm(project, frame_ids, damaged):
    """Label many frames at once."""
    frames = lock_frames(frame_ids)
    shapes, classes = [crack(project)] if damaged else [], [c.pk for c in project.classes.all()]
    common = {"blind": True, "status": Status.CONFIRMED, "confirmed_at": timezone.now()}
    Revision.objects.bulk_create(
        Revision(project=project, frame=f, shapes=shapes, class_ids=classes, **common)
        for f in frames
    )
    refresh_frames(frames)


@transaction.atomic
def inspected_survey(project, frames=300, damaged=60, intact=90):
    ids = [frame.pk for frame in scored_frames(project, frames)]
    confirm(project, ids[:damaged], damaged=True)
    confirm(project, ids[damaged : damaged + intact], damaged=False)
    catch_up(project.pk)  # a page would not wait for it on a busy machine
    return project.surveys.get()
