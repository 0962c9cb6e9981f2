"""The parts that run inside an installation."""

import random
import time

import numpy as np
from django.db import transaction

from annotation.predictions.models import Prediction
from annotation.predictions.priorities import Priority, set_priorities
from annotation.queue.models import PoolEntry
from benchmarks.support.seeding import seed
from benchmarks.support.services import wait_until
from fissura.accounts.projects import find_project
from fissura.jobs.models import UNFINISHED, Job
from learning.engine.inference import predict
from learning.engine.prediction import Prediction as EnginePrediction
from learning.scoring.chunks import CHUNK_FRAMES, plan_chunks
from learning.scoring.requesting import request_scoring
from learning.scoring.results import scored, store_chunk
from learning.scoring.sweeps import restart_sweep, sweep_of
from learning.training.examples import picture_of
from learning.versions.loading import load_version
from learning.versions.lookup import versions_of
from learning.versions.starter import install_starter

FRAMES_PER_SECTION = 1000


def write_back(frames: int) -> dict[str, float]:
    """A second model replaces the scores of the first, in the order that re-scoring takes."""
    project = find_project(None)
    seed(project, frames, max(1, frames // FRAMES_PER_SECTION), labelled=0)
    install_starter(project)
    version, chance = versions_of(project).get(is_active=True), random.Random(0)
    frame = project.frames.earliest("pk")
    [prediction] = predict(load_version(version), [picture_of(frame)])
    assert isinstance(prediction, EnginePrediction)
    result = scored(version, frame, prediction)

    started = time.perf_counter()
    plan_chunks(version)
    planning, durations, count = time.perf_counter() - started, [], 0
    for chunk in version.chunks.order_by("pk"):
        results = {
            pk: result._replace(frame_id=pk, teach=chance.random(), distress=chance.random())
            for pk in chunk.frame_ids
        }
        started = time.perf_counter()
        count += store_chunk(version, chunk, results)
        durations.append(time.perf_counter() - started)

    ids = list(PoolEntry.objects.order_by("-teach").values_list("pk", flat=True)[:count])
    priorities = [Priority(pk, chance.random(), chance.random()) for pk in ids]
    started = time.perf_counter()
    for first in range(0, count, CHUNK_FRAMES):
        with transaction.atomic():
            set_priorities(version, priorities[first : first + CHUNK_FRAMES])
    return {
        "planning": planning,
        "priorities": count / (time.perf_counter() - started),
        "everything": count / sum(durations),
        "chunk_ms": float(np.percentile(durations, 99)) * 1000,
    }


def add_survey(frames: int) -> None:
    seed(find_project(None), frames, 1, labelled=0, size=(1920, 1080))


def warm_up(workers: int, frames: int) -> None:
    """Until every worker has had a job, and so has loaded torch."""
    while Job.objects.values("worker").exclude(worker="").distinct().count() < workers:
        seconds_to_score(frames)


def seconds_to_score(frames: int) -> float:
    project = find_project(None)
    Prediction.objects.filter(pk__in=project.frames.values("pk")[:frames]).delete()
    restart_sweep(project)
    request_scoring(project)
    started = time.perf_counter()
    wait_until(lambda: sweep_of(project).finished, "the frames to be scored", 600)
    seconds = time.perf_counter() - started
    wait_until(lambda: not Job.objects.filter(state__in=UNFINISHED).exists(), "the jobs to end")
    assert Prediction.objects.count() == project.frames.count()
    return seconds
