"""Models do worse on a new road, so a survey that looks unlike the training data is flagged."""

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from annotation.roads.models import FrameState, Survey
from fissura.accounts.models import Project
from learning.engine.drift import DRIFT_LIMIT, drift
from learning.engine.summary import Summary
from learning.scoring.models import Unfamiliar
from learning.training.labels import shuffled
from learning.versions.lookup import lessons_behind
from learning.versions.models import Version

SAMPLE = 300
# With this many of a survey's frames learnt, teaching on it first has done its work.
ENOUGH_LESSONS = 50


def is_unfamiliar(survey: Survey) -> bool:
    return Unfamiliar.objects.filter(survey=survey, version__is_active=True).exists()


def unfamiliar_surveys(project: Project) -> QuerySet[Survey]:
    flagged = Unfamiliar.objects.filter(version__project=project, version__is_active=True)
    return project.surveys.filter(pk__in=flagged.values("survey"))


def lesson_summaries(version: Version) -> dict[int, Summary]:
    """How a sample of its training frames looks to a version, by frame id."""
    rows = version.lessons.exclude(summary=None).values_list("revision__frame", "summary")
    return {frame_id: Summary.from_bytes(packed) for frame_id, packed in rows if packed}


def flag_unfamiliar_surveys(version: Version) -> None:
    trained = list(lesson_summaries(version).values())
    # The starter and imported models bring no training frames, so there is nothing to measure.
    surveys = version.project.surveys.all() if trained else []
    flagged = [
        Unfamiliar(survey=survey, version=version)
        for survey in surveys
        if _is_new_ground(survey, version, trained)
    ]
    with transaction.atomic():
        Unfamiliar.objects.filter(version__project=version.project).delete()
        Unfamiliar.objects.bulk_create(flagged, ignore_conflicts=True)


def _is_new_ground(survey: Survey, version: Version, trained: list[Summary]) -> bool:
    frames = shuffled(survey.frames.filter(state=FrameState.UNLABELLED, prediction__scorer=version))
    sample = list(filter(None, frames.values_list("prediction__embedding", flat=True)[:SAMPLE]))
    if not sample:
        return False
    learnt = lessons_behind(version).filter(revision__frame__survey=survey)
    if learnt.values("revision__frame").distinct()[:ENOUGH_LESSONS].count() == ENOUGH_LESSONS:
        return False
    looks = np.array([Summary.from_bytes(packed).embedding for packed in sample])
    return drift(looks, np.array([each.embedding for each in trained])) > DRIFT_LIMIT
