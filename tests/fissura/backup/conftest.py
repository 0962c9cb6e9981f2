import pytest

from annotation.geometry.shapes import box
from fissura.accounts.tokens import issue_token
from tests.support.factories import class_id, label, make_frames, make_scorer, predict


@pytest.fixture
def frames(transactional_db, project, annotator):
    """A small installation with users, labels, predictions and awkward text."""
    frames = make_frames(project, 4, lane='Überholspur "2"\n🛣', latitude=1 / 3)
    label(frames[0], annotator, [box((1.5, 2, 30, 40), class_id(project))])
    label(frames[1], annotator)
    predict(make_scorer(project), frames[2])
    frames[2].prediction.embedding = bytes(range(256))
    frames[2].prediction.save()
    issue_token(annotator, "script")
    return frames
