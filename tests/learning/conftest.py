import pytest

from fissura.jobs import heartbeat


@pytest.fixture(autouse=True)
def no_heartbeats(monkeypatch):
    """They come from another thread, which would wait for the test's own transaction to end."""
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 3600)
