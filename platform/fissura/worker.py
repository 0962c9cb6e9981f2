"""The Celery app with its tasks and schedule, as workers and beat load it."""

import logging
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import signals

from fissura.bootstrap import start_django

start_django()

from fissura.jobs.broker import RUN_JOB, app  # noqa: E402
from fissura.jobs.faults import passing_fault  # noqa: E402
from fissura.jobs.heartbeat import worker_is_stopping  # noqa: E402
from fissura.jobs.kinds import Queue, periodic_tasks  # noqa: E402
from fissura.jobs.running import run_job  # noqa: E402

__all__ = ["app"]

logger = logging.getLogger(__name__)

# It would be printed once per worker, and its advice names an option that `fissura` lacks.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

tempfile.gettempdir()  # looked for later, on a full disk, it would be reported as missing

_turns = {name: threading.Lock() for name in periodic_tasks()}


@app.task(name=RUN_JOB)
def run_queued_job(job_id: int) -> None:
    with _putting_off(f"Job {job_id}"):
        run_job(job_id)


@app.task(name="fissura.run_periodic")
def run_periodic(name: str) -> None:
    if not _turns[name].acquire(blocking=False):
        return  # the last turn is still at work
    try:
        with _putting_off(name):
            periodic_tasks()[name].run()
    finally:
        _turns[name].release()


@contextmanager
def _putting_off(what: str) -> Iterator[None]:
    """A passing fault needs no traceback: the work comes round again by itself."""
    try:
        yield
    except Exception as error:
        if (fault := passing_fault(error)) is None:
            raise
        logger.warning("%s is put off. %s", what, fault)


app.conf.beat_schedule = {
    name: {
        "task": run_periodic.name,
        "args": [name],
        "schedule": task.seconds,
        "options": {"queue": Queue.GENERAL.value, "expires": max(task.seconds * 2, 60)},
    }
    for name, task in periodic_tasks().items()
}


@signals.worker_shutting_down.connect
def hand_back_running_jobs(**details: Any) -> None:
    worker_is_stopping.set()


@signals.setup_logging.connect
def keep_djangos_logging(**details: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""
