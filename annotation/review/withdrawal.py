"""Withdraws one person's labels, or puts them back. There may be many, so a job does it."""

from datetime import date

from django.db.models import QuerySet

from annotation.labels.models import Revision
from annotation.labels.withdrawing import reinstate, withdraw
from annotation.review.jobs import WITHDRAW
from fissura.accounts.models import Project, User
from fissura.errors import InputError
from fissura.jobs.actions import enqueue
from fissura.jobs.models import Job
from fissura.progress import Progress


def start_withdrawal(
    project: Project, by: User, author: int, since: date | None = None, undo: bool = False
) -> Job:
    if not made_by(project.pk, author).exists():
        raise InputError("That person has made no labels in this project.")
    title = f"{'Reinstate' if undo else 'Withdraw'} the labels of {User.objects.get(pk=author)}"
    params = {"author": author, "since": since and since.isoformat(), "undo": undo}
    return enqueue(WITHDRAW, project, f"{title} since {since}" if since else title, params, user=by)


def run_withdrawal(job: Job, progress: Progress) -> dict[str, int]:
    # A job that waited, or runs again, must not take labels that were made after it was asked for.
    revisions = made_by(job.project_id, job.params["author"]).filter(created_at__lte=job.created_at)
    if since := job.params["since"]:
        revisions = revisions.filter(created_at__date__gte=since)
    action = reinstate if job.params["undo"] else withdraw
    return {"labels": action(revisions, progress)}


def made_by(project_id: int, author_id: int) -> QuerySet[Revision]:
    """Labels that the person imported are not theirs: undoing the import removes those."""
    return Revision.objects.filter(project=project_id, author=author_id, batch=None)
