"""The Celery app with its one task, as workers load it."""

import tempfile
import warnings
from typing import Any

from celery import signals

from fissura.bootstrap import start_django

start_django()

from fissura.jobs.broker import RUN_JOB, app  # noqa: E402
from fissura.jobs.faults import putting_off  # noqa: E402
from fissura.jobs.heartbeat import worker_is_stopping  # noqa: E402
from fissura.jobs.running import run_job  # noqa: E402

__all__ = ["app"]

# It would be printed once per worker, and its advice names an option that `fissura` lacks.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

tempfile.gettempdir()  # looked for later, on a full disk, it would be reported as missing


@app.task(name=RUN_JOB)
def run_queued_job(job_id: int) -> None:
    with putting_off(f"Job {job_id}"):
        run_job(job_id)


@signals.worker_shutting_down.connect
def hand_back_running_jobs(**details: Any) -> None:
    worker_is_stopping.set()


@signals.setup_logging.connect
def keep_djangos_logging(**details: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""
