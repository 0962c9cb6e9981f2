import pytest


@pytest.fixture
def small_speed_frames(monkeypatch):
    """The paper's networks take many seconds over a full frame."""
    monkeypatch.setattr("learning.engine.paper.detectors.SPEED_FRAME", (64, 128))
