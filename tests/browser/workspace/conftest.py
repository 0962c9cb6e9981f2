import pytest

from tests.browser.workspace.driver import Workspace
from tests.support.factories import make_frames, make_scorer, predict


@pytest.fixture
def frames(project, transactional_db):
    """Six frames in the queue's order, each with one suggested crack."""
    made, scorer = make_frames(project, 6), make_scorer(project)
    for place, frame in enumerate(made):
        predict(scorer, frame, teach=0.9 - place / 10)
    return made


@pytest.fixture
def workspace(page_for, annotator, frames):
    return Workspace(page_for(annotator)).open().shows(frames[0]).has_fetched_ahead()


@pytest.fixture
def workspace_for(page_for):
    return lambda user, **options: Workspace(page_for(user), **options)
