import pytest
from kombu.simple import SimpleQueue

from fissura.jobs import heartbeat
from fissura.jobs.broker import connected
from fissura.jobs.kinds import job_kinds


@pytest.fixture
def sample_jobs(transactional_db, project, settings, monkeypatch, messages):
    """The sample kinds in this process, with an empty broker and a quick heartbeat."""
    settings.JOB_MODULES = [*settings.JOB_MODULES, "tests.fissura.jobs.samples"]
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.02)
    job_kinds.cache_clear()
    messages()
    yield
    job_kinds.cache_clear()
    heartbeat.worker_is_stopping.clear()


@pytest.fixture
def messages():
    """Takes all messages from the general queue, and returns the job ids in them."""

    def take():
        with connected() as connection, SimpleQueue(connection, "general", no_ack=True) as queue:
            return [queue.get_nowait().payload[0][0] for _ in range(queue.qsize())]

    return take
