"""The parts of the benchmark that run inside the installation. Times are medians."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

from django.db import connection, transaction
from django.db.models import F
from django.test import Client

from annotation.labels.models import Concern, Status
from annotation.labels.submitting import Answer, submit
from annotation.queue.claiming import claim
from annotation.queue.models import EVERYONE, NOBODY, PoolEntry, Purpose, Steering
from annotation.queue.steering import steer
from annotation.roads.models import Survey
from benchmarks.support.seeding import seed
from fissura.accounts.models import Role, User
from fissura.accounts.projects import find_project


def prepare(frames: int) -> None:
    """A fifth is labelled, with spot checks and questions waiting. Of the rest, 2% is blind."""
    project = find_project(None)
    seed(project, frames, max(1, frames // 100))
    project.memberships.create(user=User.objects.create_user("expert"), role=Role.EXPERT)
    with transaction.atomic():
        revisions = project.revisions.alias(draw=F("pk") % 1009)
        revisions.filter(draw__lt=50).update(concern=Concern.SPOT_CHECK)
        revisions.filter(draw=50).update(status=Status.PENDING, concern=Concern.QUESTION)
        sample = PoolEntry.objects.alias(draw=F("pk") % 47).filter(draw=0)
        project.frames.filter(pk__in=sample.values("pk")).update(blind=True)
        sample.update(reserved=Purpose.BLIND, trains=False)
    if connection.vendor == "postgresql":  # as autovacuum would have by now
        connection.cursor().execute("VACUUM ANALYZE")


def time_pages() -> dict[str, float]:
    project, client = find_project(None), Client(SERVER_NAME="localhost")
    expert = User.objects.get(username="expert")
    client.force_login(expert, "django.contrib.auth.backends.ModelBackend")
    last = project.revisions.latest("pk")
    crack, _, rare, *_ = project.classes.values_list("pk", flat=True)
    filters = [
        *("", "page=99999", "latest=1", "state=unlabelled", "intact=1&page=99999", f"class={rare}"),
        *(f"section={last.frame.section_id}", f"predicted={crack}", "predicted=any&page=999"),
        *(f"annotator={last.author_id}", f"annotator={last.author_id}&class={rare}"),
        *("min_score=0.5", "min_score=0.999"),
    ]
    paths = ["review/", "quality/", f"frames/{last.frame_id}/", *(f"frames/?{f}" for f in filters)]

    def load(path: str) -> None:
        if (status := client.get(f"/p/{project.slug}/{path}").status_code) != 200:
            raise RuntimeError(f"{path} answered {status}.")

    return {path: _median_ms(partial(load, path), 5) for path in paths}


def time_claims() -> dict[str, float]:
    project = find_project(None)
    annotator = project.memberships.filter(role=Role.ANNOTATOR).earliest("pk").user
    class_ids = list(project.classes.values_list("pk", flat=True))

    def label_one(inspecting: Survey | None = None) -> None:
        assignment = claim(project, annotator, inspecting)
        assert assignment is not None
        submit(assignment.frame, annotator, Answer([], class_ids, assignment=assignment))

    times = {"teach": _median_ms(label_one, 60)}
    times["inspect"] = _median_ms(partial(label_one, project.surveys.get()), 60)
    PoolEntry.objects.filter(crew=EVERYONE, teach__gt=0.9).update(crew=NOBODY)
    times["best tenth paused"] = _median_ms(label_one, 60)
    for section in project.sections.order_by("-pk")[:100]:
        steer(section, Steering.Mode.NORMAL, [annotator])
    times["100 sections assigned"] = _median_ms(label_one, 60)
    return times


def _median_ms(action: Callable[[], None], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return median(times) * 1000
