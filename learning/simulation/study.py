"""What a strategy would have saved on a survey that is already labelled."""

from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from annotation.roads.models import Frame
from annotation.stretches.models import FrameRole
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.progress import Progress
from learning.engine.evaluation import average_precision
from learning.engine.examples import Example
from learning.engine.gain import FIRST_ROUND, Curves, doubling
from learning.engine.simulation import PoolFrame, queue_order, rounds
from learning.engine.training.selection import shown_classes
from learning.training.examples import examples_of, label_classes

MOST_POOL_FRAMES = 5000
MOST_TEST_FRAMES = 300


class Study(NamedTuple):
    strategy: str
    most_labels: int
    seeds: int
    steps: int | None


def simulate(project: Project, survey: str | None, study: Study, progress: Progress) -> Curves:
    """Reveal the training stretches' labels round by round, and judge on the held-out ones."""
    pool, tests = _material(project, survey)
    classes = label_classes(project)
    sizes = doubling(min(study.most_labels, len(pool)))
    precisions: dict[str, list[list[float]]] = {study.strategy: [], "random": []}
    done, total = 0, len(precisions) * study.seeds * len(sizes)
    for strategy, seeds in precisions.items():
        for seed in range(study.seeds):
            progress(done, total, "Simulating")
            seeds.append([])
            for _, model in rounds(pool, classes, sizes, queue_order(strategy), seed, study.steps):
                seeds[-1].append(average_precision(model, tests, classes) if model else 0.0)
                progress(done := done + 1, total, "Simulating")
    return Curves(study.strategy, sizes, precisions)


def _material(project: Project, survey: str | None) -> tuple[list[PoolFrame], list[Example]]:
    frames = project.frames.all()
    if survey is not None:
        if not project.surveys.filter(name=survey).exists():
            raise InputError(f"There is no survey “{survey}” in this project.")
        frames = frames.filter(survey__name=survey)
    pool = _sample(frames.filter(role=FrameRole.TRAIN), MOST_POOL_FRAMES)
    held_out = frames.filter(role__in=[FrameRole.TEST, FrameRole.CALIBRATE])
    tests = [each.example for each in _sample(held_out, MOST_TEST_FRAMES)]
    if len(pool) < 2 * FIRST_ROUND:
        raise InputError(
            f"A simulation needs {2 * FIRST_ROUND} labelled frames in training stretches, "
            f"and there are {len(pool)}."
        )
    if not any(map(shown_classes, tests)):
        raise InputError("No labelled frame of a held-out stretch shows distress to judge by.")
    return pool, tests


def _sample(frames: QuerySet[Frame], most: int) -> list[PoolFrame]:
    examples = examples_of(frames)
    drawn = np.random.default_rng(0).permutation(len(examples))[:most].tolist()
    return [
        PoolFrame(examples[i], examples.frames[i].section_id, examples.frames[i].position)
        for i in sorted(drawn)
    ]
