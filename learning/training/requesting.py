from django.utils import timezone

from fissura.accounts.models import Project, User
from fissura.errors import InputError
from fissura.jobs.actions import enqueue, run_here
from fissura.jobs.models import Job
from fissura.progress import Progress
from learning.jobs import TRAIN
from learning.training.labels import training_labels
from learning.training.models import Plan
from learning.versions.lookup import versions_of
from learning.versions.models import Version

TITLE = "Train a model"
ONE_AT_A_TIME = "round"
NO_LABELS = "No training frame has a confirmed label yet. Label or import some first."


def request_training(project: Project, user: User | None = None, from_scratch: bool = False) -> Job:
    _check_labels(project)
    note_round(project)
    params = {"from_scratch": from_scratch, "announce": True}
    return enqueue(TRAIN, project, TITLE, params, key=ONE_AT_A_TIME, user=user)


def train_here(
    project: Project,
    progress: Progress,
    *,
    from_scratch: bool = False,
    seed: int = 0,
    steps: int | None = None,
) -> Version:
    """Train in this process, in place of any round that still waits for a worker."""
    _check_labels(project)
    params = {"from_scratch": from_scratch, "seed": seed, "steps": steps}
    result = run_here(TRAIN, project, TITLE, params, key=ONE_AT_A_TIME, progress=progress)
    return versions_of(project).get(number=result["model"])


def note_round(project: Project) -> None:
    """Labels confirmed from now on count towards the next round."""
    Plan.objects.update_or_create(project=project, defaults={"last_round_at": timezone.now()})


def _check_labels(project: Project) -> None:
    if not training_labels(project).exists():
        raise InputError(NO_LABELS)
