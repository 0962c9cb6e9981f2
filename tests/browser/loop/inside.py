"""Run inside the installation under test, to see what no page shows."""

from annotation.queue.models import Assignment, Outcome, PoolEntry
from fissura.accounts.projects import find_project


def pool():
    fields = ("frame", "reserved", "trains", "teach", "inspect", "scorer__number")
    return list(PoolEntry.objects.order_by("frame").values(*fields))


def pool_with_fresh_scores():
    """With what the active model makes of each frame, worked out apart from the workers."""
    # Only here, since loading torch takes seconds.
    from learning.engine.inference import predict
    from learning.training.examples import picture_of
    from learning.versions.loading import load_version
    from learning.versions.lookup import active_version

    project, entries = find_project(None), pool()
    frames = project.frames.select_related("survey").in_bulk()
    pictures = [picture_of(frames[entry["frame"]]) for entry in entries]
    predictions = predict(load_version(active_version(project)), pictures)
    held = set(Assignment.objects.filter(outcome=Outcome.OPEN).values_list("frame", flat=True))
    return [
        entry | {"fresh": prediction.summary.score, "is_held": entry["frame"] in held}
        for entry, prediction in zip(entries, predictions, strict=True)
    ]
