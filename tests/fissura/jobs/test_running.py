from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from benchmarks.support.services import wait_until
from fissura.errors import ConflictError, InputError
from fissura.jobs.actions import cancel, enqueue, run_here
from fissura.jobs.heartbeat import worker_is_stopping
from fissura.jobs.models import Job
from fissura.jobs.running import MAX_SETBACKS, run_job
from fissura.progress import silent
from tests.fissura.jobs.samples import FAILING, GATED

pytestmark = pytest.mark.usefixtures("sample_jobs")


def row(job):
    return Job.objects.get(pk=job.pk)


def work_on(job):
    try:
        run_job(job.pk)
    finally:
        connection.close()


@pytest.fixture
def job(project, tmp_path):
    return enqueue(GATED, project, "Sample", {"gate": str(tmp_path)}, key="one")


@pytest.fixture
def worker(job, tmp_path):
    """A thread that is in the middle of `job`."""
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work_on, job)
        wait_until(lambda: row(job).step == "Waiting", "the job's progress")
        yield running
        (tmp_path / "open").touch()


def test_of_many_deliveries_at_once_only_one_runs(job, tmp_path):
    (tmp_path / "open").touch()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work_on, [job] * 6))
    done = row(job)
    assert (done.state, done.result, done.done, done.total) == ("done", {"attempt": 1}, 2, 2)


def test_asking_again_returns_the_unfinished_job(job, project, messages):
    assert enqueue(GATED, project, "Again", key="one") == job
    assert messages() == [job.pk]


def test_a_job_cancelled_while_queued_never_starts(job, tmp_path):
    cancel(job)
    run_job(job.pk)
    assert row(job).state == "cancelled"
    assert not list(tmp_path.glob("start-*"))


def test_a_running_job_can_be_cancelled(job, worker):
    cancel(job)
    worker.result(60)
    assert row(job).state == "cancelled"


def test_a_stopping_worker_hands_its_job_back_and_takes_no_other(job, worker):
    worker_is_stopping.set()
    worker.result(60)
    run_job(job.pk)
    assert (row(job).state, row(job).attempt, row(job).crashes) == ("queued", 1, 0)


def test_a_worker_that_was_given_up_on_leaves_the_new_attempt_alone(job, worker):
    Job.objects.update(attempt=2)
    worker.result(60)
    assert row(job).state == "running"


@pytest.mark.parametrize(
    ("error", "state", "says"),
    [
        ("input", "failed", "The manifest has no rows."),
        ("bug", "failed", "Unexpected KeyError"),
        ("result", "failed", "Unexpected ValueError"),
        ("disk", "queued", "The disk is full."),
        ("wrapped disk", "queued", "The disk is full."),
        ("database", "queued", "The database is not available."),
    ],
)
def test_failures_are_readable_and_passing_ones_are_waited_out(project, error, state, says):
    job = enqueue(FAILING, project, "Sample", {"error": error})
    run_job(job.pk)
    assert row(job).state == state
    assert (row(job).error or row(job).step).startswith(says)


def test_a_fault_that_does_not_pass_fails_the_job_in_the_end(project):
    job = enqueue(FAILING, project, "Sample", {"error": "disk"})
    Job.objects.update(setbacks=MAX_SETBACKS - 1)
    run_job(job.pk)
    assert row(job).state == "queued"
    run_job(job.pk)
    assert (row(job).state, row(job).error[:17]) == ("failed", "The disk is full.")


@pytest.mark.parametrize(
    ("error", "raised", "state"),
    [
        ("input", InputError, "failed"),
        ("disk", InputError, "failed"),
        ("ctrl-c", KeyboardInterrupt, "cancelled"),
    ],
)
def test_a_command_gets_the_error_at_once(project, error, raised, state):
    with pytest.raises(raised):
        run_here(FAILING, project, "Sample", {"error": error}, progress=silent)
    assert Job.objects.get().state == state


def test_a_command_takes_the_place_of_a_waiting_twin(job, project, tmp_path):
    (tmp_path / "open").touch()
    assert run_here(GATED, project, "Now", job.params, key="one", progress=silent)
    assert row(job).state == "cancelled"


def test_a_command_does_not_double_a_running_twin(job, worker, project):
    with pytest.raises(ConflictError, match="already running"):
        run_here(GATED, project, "Now", job.params, key="one", progress=silent)
