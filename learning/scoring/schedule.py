"""When scoring starts by itself."""

from datetime import timedelta

from django.utils import timezone

from annotation.imports.jobs import IMPORT
from fissura.accounts.models import Project
from fissura.jobs.models import JobState
from learning.jobs import SCORE
from learning.scoring.models import Sweep, Unreadable
from learning.scoring.requesting import request_scoring
from learning.scoring.sweeps import (
    has_news,
    lacking_score,
    sweep_of,
    unlabelled_frames,
    update_sweep,
)
from learning.scoring.tidying import delete_unused_maps
from learning.training.labels import count_up_to, training_labels
from learning.training.schedule import is_busy
from learning.versions.lookup import active_version

LABELS_PER_RANKING = 200
PAUSE_AFTER_FAILURE = timedelta(minutes=5)
RETRY_UNREADABLE_AFTER = timedelta(hours=12)


def start_due_sweeps() -> None:
    for project in Project.objects.all():
        if _is_due(sweep_of(project)) and not _must_wait(project):
            request_scoring(project)


def _is_due(sweep: Sweep) -> bool:
    project = sweep.project
    if sweep.problem:
        return False
    if not sweep.finished or has_news(sweep):
        return True
    if sweep.ranked_at is None:
        return False
    since = training_labels(project).filter(confirmed_at__gt=sweep.ranked_at)
    return count_up_to(LABELS_PER_RANKING, since) == LABELS_PER_RANKING


def _must_wait(project: Project) -> bool:
    # Ordering without a model cannot build on what it did before, so it waits for all frames.
    if is_busy(project, SCORE) or (is_busy(project, IMPORT) and not active_version(project)):
        return True
    last = project.jobs.filter(kind=SCORE.name).last()
    if not (last and last.finished_at and last.state == JobState.FAILED):
        return False
    return timezone.now() - last.finished_at < PAUSE_AFTER_FAILURE


def tidy_scores() -> None:
    """The costlier checks: for frames that came back into the pool, and for unused files."""
    Unreadable.objects.filter(noted_at__lt=timezone.now() - RETRY_UNREADABLE_AFTER).delete()
    for project in Project.objects.all():
        version = active_version(project)
        if version and lacking_score(unlabelled_frames(project), version).exists():
            update_sweep(project, finished=False)
        delete_unused_maps(project)
