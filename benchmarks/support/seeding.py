"""Fills a project with a large survey in seconds, on SQLite or PostgreSQL.

A few sections are made through the product's own actions, and SQL copies them over and over.
Import this module once Django is set up, and seed a project that has no frames yet.
"""

import hashlib
import math
import random
from datetime import date, timedelta
from io import BytesIO
from typing import NamedTuple

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from PIL import Image

from annotation.geometry.shapes import Shape, box
from annotation.labels.models import Revision, Status
from annotation.labels.state import refresh_frames
from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.predictions.models import Prediction, Scorer
from annotation.predictions.storing import Scored, active_scorer, store_predictions
from annotation.queue.models import Assignment, Outcome, PoolEntry, Purpose
from annotation.roads.adding import add_frames
from annotation.roads.models import CameraView, Frame, Road, Section, Survey
from annotation.statistics.counting.catching_up import catch_up
from annotation.statistics.models import Measure, Tally
from annotation.stretches.models import FrameRole
from annotation.synthetic import road_frame
from benchmarks.support.copying import copy_rows
from fissura.accounts.models import Project, Role, User

_MOST_ORIGINALS = 20
_ORIGINAL_FRAMES = 2000
_CELL = 16
_STRETCH = 25  # frames
_HELD_OUT = {8: FrameRole.CALIBRATE, 9: FrameRole.TEST}  # of every ten stretches


class Seeded(NamedTuple):
    survey: Survey
    scorer: Scorer | None
    authors: list[User]


def seed(
    project: Project,
    frames: int,
    sections: int,
    *,
    labelled: float = 0.2,
    scored: bool = True,
    size: tuple[int, int] = (1280, 720),
) -> Seeded:
    """A top-down survey of `sections` × (`frames` // `sections`) frames that share one image.

    The share `labelled` is confirmed, a third of it with damage and half of it blind; the rest
    waits in the pool. A fifth of the stretches is held out from training.
    Keep sections to a few thousand frames each: only copies of whole sections are quick.
    """
    each = frames // sections
    most = max(1, min(_MOST_ORIGINALS, _ORIGINAL_FRAMES // each))
    originals = max(n for n in range(1, most + 1) if sections % n == 0)
    chance = random.Random(0)
    survey = project.surveys.create(
        name="Seeded",
        date=date(2026, 5, 1),
        synthetic=True,
        view=CameraView.TOP_DOWN,
        mm_per_pixel=4000 / size[0],
        lane_left=0.0625,
        lane_right=0.9375,
    )
    made = _add_frames(survey, originals, each, size)
    chance.shuffle(made)
    count = round(len(made) * labelled)
    authors = _add_labels(project, made[:count], chance)
    scorer = _add_predictions(project, made, chance) if scored else None
    catch_up(project.pk)
    _copy(project, sections // originals - 1)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # as autovacuum would have by now
            cursor.execute("ANALYZE" if connection.in_atomic_block else "VACUUM ANALYZE")
    return Seeded(survey, scorer, authors)


def _add_frames(survey: Survey, sections: int, each: int, size: tuple[int, int]) -> list[Frame]:
    image = BytesIO()
    Image.fromarray(road_frame(1, *size, classes=["crack"])[0]).save(image, "JPEG", quality=85)
    file = default_storage.save("frames/seeded.jpg", ContentFile(image.getvalue()))
    digest = hashlib.sha256(image.getvalue()).hexdigest()
    project = survey.project
    road = project.roads.create(key="R", name="R")
    frames = []
    for number in range(sections):
        name = f"S{number:02}"
        section = project.sections.create(road=road, key=name, name=name)
        frames += [
            Frame(
                project=project,
                survey=survey,
                section=section,
                path=f"{name}/{index:06}.jpg",
                file=file,
                sha256=digest,
                width=size[0],
                height=size[1],
                position=2 * index,
                station_m=2 * index,
                lane="1",
                role=_HELD_OUT.get((number * each + index) // _STRETCH % 10, FrameRole.TRAIN),
                latitude=51 + (number * each + index) * 1.8e-5,
                longitude=10 + math.sin((number * each + index) / 200) / 500,
            )
            for index in range(each)
        ]
    add_frames(frames)
    return frames


@transaction.atomic
def _add_labels(project: Project, frames: list[Frame], chance: random.Random) -> list[User]:
    authors = [User.objects.create_user(f"seeded-{project.slug}-{n}") for n in range(5)]
    for author in authors:
        project.memberships.create(user=author, role=Role.ANNOTATOR)
    class_ids = list(project.classes.values_list("pk", flat=True))
    assignments = Assignment.objects.bulk_create(
        Assignment(
            frame=frame,
            user=chance.choice(authors),
            purpose=Purpose.TEACH,
            outcome=Outcome.DONE,
            leased_until=timezone.now() - timedelta(days=chance.uniform(0, 30)),
        )
        for frame in frames
    )
    Revision.objects.bulk_create(
        Revision(
            project=project,
            frame=done.frame,
            shapes=_damage(done.frame, class_ids, chance) if index % 3 == 0 else [],
            class_ids=class_ids,
            author=done.user,
            assignment=done,
            blind=index % 2 == 1,
            suggestions_shown=int(index % 2 == 0),
            seconds=chance.uniform(2, 30),
            status=Status.CONFIRMED,
            created_at=done.leased_until,
            confirmed_at=done.leased_until,
        )
        for index, done in enumerate(assignments)
    )
    refresh_frames(frames)
    return authors


def _damage(frame: Frame, class_ids: list[int], chance: random.Random) -> list[Shape]:
    x, y = (round(chance.uniform(0.1, 0.6) * side) for side in (frame.width, frame.height))
    reach = frame.height // 4
    crack: Shape = {
        "kind": "polyline",
        "class_id": class_ids[0],
        "points": [[x, y], [x + reach, y + reach / 2], [x + reach, y + reach]],
        "width": 5,
        "origin": "suggested",
    }
    return [crack, box((x, y, x + reach, y + reach), chance.choice(class_ids[1:]))]


def _add_predictions(project: Project, frames: list[Frame], chance: random.Random) -> Scorer:
    scorer = active_scorer(project) or project.scorers.create(
        number=0,
        class_ids=list(project.classes.values_list("pk", flat=True)[:2]),
        thresholds=[0.5, 0.5],
        distress_threshold=0.5,
        is_active=True,
    )
    if not frames:
        return scorer
    cells = (-(-frames[0].height // _CELL), -(-frames[0].width // _CELL))
    probabilities = np.zeros((len(scorer.class_ids), *cells), np.float32)
    probabilities[0, 4:6, 4:12] = 0.9
    packed = pack_map(ProbabilityMap(probabilities, _CELL))
    marked = set(project.revisions.exclude(shapes=[]).values_list("frame", flat=True))
    results = []
    for frame in frames:
        teach, distress = chance.random(), chance.random() ** (0.25 if frame.pk in marked else 4)
        found = scorer.class_ids[:1] if distress >= scorer.distress_threshold else []
        results.append(Scored(frame.pk, teach, distress, teach, found, b"", packed))
    store_predictions(scorer, results)
    return scorer


def _copy(project: Project, copies: int) -> None:
    uuid = (
        "gen_random_uuid()" if connection.vendor == "postgresql" else "lower(hex(randomblob(16)))"
    )
    # Priorities differ a little from copy to copy, so that the queue's order has no long ties.
    priorities = {name: f"{name} * (1 - n * 1e-7)" for name in ("teach", "inspect")}
    named = {"key": "key || '-' || n", "name": "name || '-' || n"}
    rows: dict[QuerySet[Model], dict[str, str]] = {
        Road.objects.filter(project=project): named,
        Section.objects.filter(project=project): named,
        Frame.objects.filter(project=project): {"path": "(1000000 + n) || '/' || path"},
        Assignment.objects.filter(frame__project=project): {},
        Revision.objects.filter(project=project): {"key": uuid},
        Prediction.objects.filter(frame__project=project): {},
        PoolEntry.objects.filter(project=project): priorities,
        Measure.objects.filter(frame__project=project): {},
        Tally.objects.filter(project=project): {},
    }
    copy_rows(rows, copies)
