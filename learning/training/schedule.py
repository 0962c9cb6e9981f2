"""When a round starts by itself."""

from datetime import timedelta

from django.utils import timezone

from annotation.imports.jobs import IMPORT, UNDO_IMPORT
from fissura.accounts.models import Project
from fissura.jobs.kinds import JobKind
from fissura.jobs.models import UNFINISHED, JobState
from learning.jobs import SCORE, TRAIN
from learning.training.labels import confirmed, count_up_to, training_labels
from learning.training.models import Plan, plan_of
from learning.training.requesting import request_training
from learning.versions.lookup import versions_of
from learning.versions.models import Origin

FIRST_ROUND_FRAMES = 20
# The first round holds the worker for minutes, and people should have suggestions meanwhile.
SCORING_HEAD_START = timedelta(minutes=1)


def labels_until_training(plan: Plan) -> int:
    project = plan.project
    if plan.last_round_at is None:
        missing = FIRST_ROUND_FRAMES - count_up_to(FIRST_ROUND_FRAMES, confirmed(project))
        return missing or int(not training_labels(project).exists())
    needed = plan.labels_per_round
    if not versions_of(project).filter(origin=Origin.TRAINED).exists():
        needed = min(needed, FIRST_ROUND_FRAMES)
    new = training_labels(project).filter(confirmed_at__gt=plan.last_round_at)
    return needed - count_up_to(needed, new)


def start_due_rounds() -> None:
    for project in Project.objects.all():
        plan = plan_of(project)
        if plan.automatic and not labels_until_training(plan) and not _must_wait(project):
            request_training(project)


def is_busy(project: Project, *kinds: JobKind) -> bool:
    return project.jobs.filter(state__in=UNFINISHED, kind__in=[k.name for k in kinds]).exists()


def _must_wait(project: Project) -> bool:
    """For a round that runs, for an import to bring all its labels, and for scoring's turn."""
    if is_busy(project, TRAIN, IMPORT, UNDO_IMPORT):
        return True
    return is_busy(project, SCORE) and _is_resting(project)


def _is_resting(project: Project) -> bool:
    """A busy team always has a round due, so scoring gets as long as the last round took."""
    last = project.jobs.filter(kind=TRAIN.name, state=JobState.DONE).last()
    if last and last.started_at and last.finished_at:
        return timezone.now() - last.finished_at < last.finished_at - last.started_at
    scoring = project.jobs.filter(kind=SCORE.name, state__in=UNFINISHED)
    return not scoring.filter(created_at__lt=timezone.now() - SCORING_HEAD_START).exists()
