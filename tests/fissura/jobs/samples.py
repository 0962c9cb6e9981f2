"""Kinds of job whose behaviour a test controls through their parameters."""

import errno
import time
from pathlib import Path

from django.db import OperationalError

from fissura.errors import InputError
from fissura.jobs.kinds import JobKind, Queue

GATED = JobKind("gated", f"{__name__}.wait_at_gate")
GATED_MODEL = JobKind("gated-model", f"{__name__}.wait_at_gate", Queue.MODEL)
FAILING = JobKind("failing", f"{__name__}.fail")

ERRORS = {
    "input": InputError("The manifest has no rows."),
    "bug": KeyError("bad\0name\udcff"),
    "disk": OSError(errno.ENOSPC, "No space left on device"),
    "database": OperationalError("server closed the connection"),
    "ctrl-c": KeyboardInterrupt(),
}


def wait_at_gate(job, progress):
    """Note each start in the folder `gate`, and finish once it holds a file named open."""
    gate = Path(job.params["gate"])
    (gate / f"start-{job.attempt}").touch()
    while not (gate / "open").exists():
        progress(1, 2, "Waiting")
        time.sleep(0.05)
    progress(2, 2)
    return {"attempt": job.attempt}


def fail(job, progress):
    if job.params["error"] == "result":
        return {"score": float("nan")}
    if job.params["error"] == "wrapped disk":
        raise InputError("Cannot copy a.jpg.") from ERRORS["disk"]
    raise ERRORS[job.params["error"]]


def enqueue_gated(gate, on_model_queue=False, messages=1):
    """For `Installation.call`. Without any message, the job is as if the broker had lost it."""
    from fissura.accounts.projects import find_project
    from fissura.jobs.broker import send

    kind = GATED_MODEL if on_model_queue else GATED
    job = find_project(None).jobs.create(kind=kind.name, title="Sample", params={"gate": gate})
    for _ in range(messages):
        send(job)
    return job.pk
