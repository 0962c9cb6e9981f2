"""Run inside the installation under test, to see what no page shows."""

from annotation.queue.models import Assignment, Outcome, PoolEntry
from fissura.accounts.projects import find_project
from learning.engine.inference import predict
from learning.training.examples import picture_of
from learning.versions.loading import load_version
from learning.versions.lookup import active_version


def pool():
    fields = ("frame", "reserved", "trains", "teach", "inspect", "scorer__number")
    return list(PoolEntry.objects.order_by("frame").values(*fields))


def held_frames():
    return list(Assignment.objects.filter(outcome=Outcome.OPEN).values_list("frame", flat=True))


def fresh_scores():
    """What the active model makes of each waiting frame, worked out apart from the workers."""
    frames = [entry.frame for entry in PoolEntry.objects.select_related("frame__survey")]
    model = load_version(active_version(find_project(None)))
    predictions = predict(model, [picture_of(frame) for frame in frames])
    return [[f.pk, p.summary.score] for f, p in zip(frames, predictions, strict=True)]
