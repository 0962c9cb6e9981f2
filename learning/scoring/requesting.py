import time
from typing import Any

from fissura.accounts.models import Project, User
from fissura.errors import InputError
from fissura.jobs.actions import enqueue, run_here
from fissura.jobs.models import Job, JobState
from fissura.jobs.orphans import release_orphans
from fissura.progress import Progress
from learning.jobs import SCORE
from learning.scoring.chunks import free_chunks
from learning.scoring.sweeps import resume_sweep, sweep_of, unreadable_frames
from learning.versions.lookup import active_version

TITLE = "Score unlabelled frames"


def request_scoring(project: Project, user: User | None = None, spare: bool = False) -> Job:
    """One queued job is enough, since it scores with whichever model is active when it starts."""
    queued = project.jobs.filter(kind=SCORE.name, state=JobState.QUEUED).first()
    return queued or enqueue(SCORE, project, TITLE, {"spare": spare}, user=user)


def resume_scoring(project: Project, user: User) -> Job:
    resume_sweep(project)
    return request_scoring(project, user)


def score_here(project: Project, progress: Progress) -> dict[str, Any]:
    """Score in this process, beside any workers, and return when no frame lacks a score."""
    resume_sweep(project)
    count = 0
    while True:
        count += run_here(SCORE, project, TITLE, {"command": True}, progress=progress)["scored"]
        version = active_version(project)
        while version and version.chunks.exists() and not free_chunks(version).exists():
            time.sleep(0.5)  # workers hold the last chunks
            release_orphans()
        sweep = sweep_of(project)
        if sweep.problem:
            raise InputError(sweep.problem)
        if sweep.finished or not version:
            return {
                "model": version.number if version else None,
                "scored": count,
                "unreadable": unreadable_frames(project).count(),
            }
