import logging
import threading

from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from fissura.errors import InputError
from fissura.jobs.models import Job, JobState
from fissura.progress import Progress

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0

worker_is_stopping = threading.Event()


class CancelledError(InputError):
    code = "cancelled"


class Interrupted(BaseException):
    """This attempt must end, but the job goes on: later, or already on another worker.

    Not an `Exception`, so that no handler mistakes it for a failure and clears up.
    """


def own_row(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this attempt still holds it."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=JobState.RUNNING)


class Heartbeat:
    """Writes a running job's progress from its own thread, so that reporting costs nothing."""

    def __init__(self, job: Job, watcher: Progress) -> None:
        self.job, self.watcher = job, watcher
        self.done, self.total, self.step = 0, 0, ""
        self._is_cancelled = self._is_taken_away = False
        self._ended = threading.Event()

    def __enter__(self) -> "Heartbeat":
        threading.Thread(target=self._beat_until_ended, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ended.set()

    def report(self, done: int, total: int, step: str = "") -> None:
        if self._is_cancelled:
            raise CancelledError("The job was cancelled.")
        if self._is_taken_away or worker_is_stopping.is_set():
            raise Interrupted
        self.done, self.total, self.step = done, total, storable(step)[:200]
        self.watcher(done, total, step)

    def _beat_until_ended(self) -> None:
        while not self._ended.wait(BEAT_SECONDS):
            try:
                self._beat()
            except Error as error:
                logger.warning("Job %s missed a heartbeat: %s", self.job.pk, error)
                connection.close()
        connection.close()

    def _beat(self) -> None:
        if (row := Job.objects.filter(pk=self.job.pk).only("cancel_requested").first()) is None:
            return  # the caller's transaction has not committed it yet
        self._is_cancelled = row.cancel_requested
        progress = {"done": self.done, "total": self.total, "step": self.step}
        # The database's clock, because the workers' clocks may disagree.
        self._is_taken_away = not own_row(self.job).update(heartbeat_at=Now(), **progress)


def storable(text: str) -> str:
    """File names and error messages can hold characters that databases refuse."""
    return text.encode(errors="replace").decode().replace("\0", "")
