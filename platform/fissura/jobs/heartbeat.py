import logging
import threading

from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from fissura.errors import InputError
from fissura.jobs.models import Job, JobState
from fissura.progress import Progress

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0


class CancelledError(InputError):
    code = "cancelled"


def own_row(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this attempt still holds it."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=JobState.RUNNING)


class Heartbeat:
    """Writes a running job's progress from its own thread, so that reporting costs nothing."""

    def __init__(self, job: Job, watcher: Progress) -> None:
        self.job, self.watcher = job, watcher
        self.done, self.total, self.step = 0, 0, ""
        self._must_stop = False
        self._ended = threading.Event()

    def __enter__(self) -> "Heartbeat":
        threading.Thread(target=self._beat, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ended.set()

    def report(self, done: int, total: int, step: str = "") -> None:
        if self._must_stop:
            raise CancelledError("The job was cancelled.")
        self.done, self.total, self.step = done, total, step[:200]
        self.watcher(done, total, step)

    def _beat(self) -> None:
        while not self._ended.wait(BEAT_SECONDS):
            row = own_row(self.job)
            try:
                row.update(
                    heartbeat_at=timezone.now(), done=self.done, total=self.total, step=self.step
                )
                self._must_stop = not row.filter(cancel_requested=False).exists()
            except Error as error:
                logger.warning("Job %s missed a heartbeat: %s", self.job.pk, error)
                connection.close()
        connection.close()
