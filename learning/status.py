"""Where the loop stands, in a few indexed queries: the workspace asks every few seconds."""

from typing import NamedTuple

from annotation.predictions.models import Scorer
from annotation.predictions.storing import active_scorer
from fissura.accounts.models import Project, Role
from fissura.jobs.models import UNFINISHED, Job
from learning.approval.context import candidate_for
from learning.approval.evidence import blind_labels_until_verdict
from learning.jobs import TRAIN
from learning.scoring.models import Sweep
from learning.scoring.sweeps import sweep_of
from learning.training.models import plan_of
from learning.training.schedule import labels_until_training
from learning.versions.models import Version


class Status(NamedTuple):
    active: Scorer | None
    labels_until_training: int | None  # None while automatic training is off
    blind_labels_until_verdict: int | None  # None while the project has too little road
    training: Job | None
    sweep: Sweep
    candidate: Version | None  # only for those who may decide

    @property
    def scoring(self) -> Sweep | None:
        return None if self.sweep.finished or self.sweep.problem else self.sweep


def status_of(project: Project, role: Role) -> Status:
    plan = plan_of(project)
    return Status(
        active_scorer(project),
        labels_until_training(plan) if plan.automatic else None,
        blind_labels_until_verdict(project),
        project.jobs.filter(kind=TRAIN.name, state__in=UNFINISHED).first(),
        sweep_of(project),
        candidate_for(project, role),
    )
