import socket
import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from fissura.jobs.actions import enqueue, run_here
from fissura.jobs.models import Job
from fissura.jobs.orphans import MAX_CRASHES, this_process
from fissura.jobs.recovery import recover_jobs
from fissura.progress import silent
from tests.fissura.jobs.samples import GATED

pytestmark = pytest.mark.usefixtures("sample_jobs")


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def dead_process():
    with subprocess.Popen(["true"]) as process:
        return f"{socket.gethostname()}:{process.pid}"


def silent_job(project, worker, seconds, **fields):
    return project.jobs.create(
        kind=GATED.name, state="running", worker=worker, heartbeat_at=ago(seconds), **fields
    )


@pytest.mark.parametrize(
    ("worker", "seconds", "state"),
    [
        (dead_process, 4, "queued"),
        (this_process, 40, "running"),
        (this_process, 100, "queued"),
        (lambda: "elsewhere:1", 4, "running"),
        (lambda: "elsewhere:1", 40, "queued"),
    ],
)
def test_a_silent_job_is_queued_again_once_its_worker_is_surely_gone(
    project, messages, worker, seconds, state
):
    job = silent_job(project, worker(), seconds)
    recover_jobs()
    assert Job.objects.get().state == state
    assert messages() == ([job.pk] if state == "queued" else [])


@pytest.mark.parametrize(
    ("fields", "state"),
    [({"crashes": MAX_CRASHES - 1}, "failed"), ({"cancel_requested": True}, "cancelled")],
)
def test_some_orphans_are_not_tried_again(project, fields, state):
    silent_job(project, dead_process(), 4, **fields)
    recover_jobs()
    assert Job.objects.get().state == state


def test_a_lost_message_is_sent_again_but_a_waiting_one_is_not(project, messages):
    job = enqueue(GATED, project, "Sample")
    Job.objects.update(resend_at=ago(1))
    recover_jobs()
    assert messages() == [job.pk]
    recover_jobs()
    assert messages() == [job.pk]


def test_a_lost_message_is_sent_again_while_the_queue_is_busy(project, messages):
    lost = enqueue(GATED, project, "Lost")
    messages()
    Job.objects.update(resend_at=ago(1))
    later = enqueue(GATED, project, "Later")
    recover_jobs()
    assert messages() == [later.pk, lost.pk]


def test_a_command_is_not_blocked_by_the_job_of_a_killed_one(project, tmp_path):
    silent_job(project, dead_process(), 4, key="one")
    (tmp_path / "open").touch()
    assert run_here(GATED, project, "Now", {"gate": str(tmp_path)}, key="one", progress=silent)
