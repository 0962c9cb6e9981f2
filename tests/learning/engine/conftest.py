import pytest

from learning.engine.training import train
from tests.learning.engine.scenes import CLASSES, STEPS, scenes


@pytest.fixture(scope="package")
def crack_model():
    return train(scenes(12), scenes(14, first=100), CLASSES, steps=STEPS)
