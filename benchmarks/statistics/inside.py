"""The parts of the benchmark that run inside the installation."""

import random
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from django.db.models import Sum
from django.test import Client

from annotation.geometry.shapes import box
from annotation.labels.submitting import Answer, submit
from annotation.predictions.models import Prediction
from annotation.predictions.storing import Scored, active_scorer, store_predictions
from annotation.queue.claiming import claim
from annotation.queue.models import PoolEntry
from annotation.roads.models import FrameState
from annotation.statistics.counting.catching_up import catch_up
from annotation.statistics.figures import Kind
from annotation.statistics.grid.grading import save_profile
from annotation.statistics.ledger import load_ledger
from annotation.statistics.scope import Scope
from benchmarks.support.seeding import seed
from fissura.accounts.models import Role, User
from fissura.accounts.projects import find_project
from learning.scoring.chunks import CHUNK_FRAMES
from learning.scoring.models import Sweep
from learning.training.models import Plan

LABELS_A_SECOND = 5  # twenty people who take four seconds a frame
LONGEST_SECONDS = 120


def prepare(frames: int) -> dict[str, Any]:
    project = find_project(None)
    # The load is the benchmark's own, so the workers neither train nor score.
    Plan.objects.update_or_create(project=project, defaults={"automatic": False})
    Sweep.objects.update_or_create(project=project, defaults={"problem": "off"})
    seed(project, frames, max(1, frames // 100))
    save_profile(project, 100, {"RISS": [1, 10, 25]})
    admin, client = User.objects.create_user("admin"), Client()
    project.memberships.create(user=admin, role=Role.ADMIN)
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")
    section = project.sections.latest("pk")
    ids = {
        "section": section.pk,
        "road": section.road_id,
        "crack": project.classes.earliest("pk").pk,
    }
    return {"session": client.cookies["sessionid"].value, "ids": ids}


def keep_busy(flag: str, frames_a_second: int) -> dict[str, float]:
    """Store labels and new scores, without running a network, until the flag file goes."""
    project, chance = find_project(None), random.Random(0)
    scorer, annotator = active_scorer(project), project.memberships.earliest("pk").user
    assert scorer is not None
    class_ids = list(project.classes.values_list("pk", flat=True))
    # In order of priority, as re-scoring goes, which scatters each chunk over the sections.
    waiting = cycle(PoolEntry.objects.order_by("-trains", "-teach").values_list("pk", flat=True))
    Path(flag).touch()
    start, scored, labelled = time.monotonic(), 0, 0
    while Path(flag).exists():
        elapsed = time.monotonic() - start
        if elapsed > LONGEST_SECONDS:
            raise TimeoutError("The pages are too slow under load for their rounds to end.")
        if labelled < elapsed * LABELS_A_SECOND and (assignment := claim(project, annotator)):
            shapes = [box((200, 200, 400, 300), chance.choice(class_ids))]
            submit(assignment.frame, annotator, Answer(shapes, class_ids, assignment=assignment))
            labelled += 1
        elif scored < elapsed * frames_a_second:
            draws = ((pk, chance.random()) for pk in islice(waiting, CHUNK_FRAMES))
            scores = [Scored(pk, draw, draw, draw, [], b"", b"") for pk, draw in draws]
            store_predictions(scorer, scores)
            scored += len(scores)
        # Real writers pause, to run a network or to draw. One that never did would keep every
        # other writer from SQLite's lock, so a third of the time stays free at any rate.
        time.sleep(max(0.002, (time.monotonic() - start - elapsed) / 2))
    elapsed = time.monotonic() - start
    return {"frames re-scored": scored / elapsed, "labels submitted": labelled / elapsed}


def wrong_totals() -> int:
    project = find_project(None)
    catch_up(project.pk)
    sheet = load_ledger(Scope(project)).sheet
    scorer = active_scorer(project)
    assert scorer is not None
    predictions = Prediction.objects.filter(frame__state=FrameState.UNLABELLED)
    counted = {
        Kind.FRAMES: project.frames.count(),
        Kind.CONFIRMED: project.frames.filter(state=FrameState.CONFIRMED).count(),
        Kind.DAMAGED: project.revisions.exclude(shapes=[]).count(),
        Kind.FLAGGED: predictions.filter(distress__gte=scorer.distress_threshold).count(),
        Kind.UNCERTAINTY: predictions.aggregate(total=Sum("uncertainty"))["total"],
    }
    return sum(abs(float(sheet.of(kind).sum()) - value) > 1e-3 for kind, value in counted.items())
