import pytest

from tests.learning.inspection.surveys import inspected_survey


@pytest.fixture
def survey(project):
    """300 frames: the first 60 were found damaged, the next 90 intact, and 150 are unseen."""
    return inspected_survey(project)
