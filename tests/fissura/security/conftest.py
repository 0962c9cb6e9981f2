import pytest

from benchmarks.support.furnishing import furnish
from benchmarks.support.seeding import seed


@pytest.fixture
def objects(project):
    """The ids that routes.txt names, all in `project`."""
    return furnish(project, seed(project, frames=24, sections=2, size=(320, 192)))
