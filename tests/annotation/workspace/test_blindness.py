import pytest

from annotation.labels.models import Revision
from annotation.queue.models import PoolEntry, Purpose
from tests.support.factories import make_frames, predict


@pytest.fixture(params=[Purpose.BLIND, Purpose.AUDIT])
def hidden(request, project, scorer):
    """A scored frame that is to be labelled blind, alone in its project."""
    [frame] = make_frames(project, 1, blind=request.param == Purpose.BLIND)
    predict(scorer, frame)
    PoolEntry.objects.update(reserved=request.param)
    return frame


def assert_nothing_of_the_model(api, frame):
    task = api.get(frame, "task").json()
    assert (task["blind"], task["suggestions"]) == (True, None)
    assert api.get(frame, "suggestions", strictness=0.1).status_code == 404
    assert api.get(frame, "heat").status_code == 404
    assert api.trace(frame, [5, 5], [50, 50]).status_code == 400
    assert api.patches() == []
    [neighbour] = api.get(frame, "neighbours").json()
    assert set(neighbour) == {"id", "path", "sha256", "station_m", "state"}


def test_no_route_shows_the_model_before_during_or_after(api, api_for, expert, hidden):
    assert_nothing_of_the_model(api, hidden)
    [task] = api.claim(survey=hidden.survey_id)
    assert (task["blind"], task["suggestions"]) == (True, None)
    assert_nothing_of_the_model(api, hidden)
    assert api.submit(task).json()["blind"] is True
    assert_nothing_of_the_model(api_for(expert), hidden)


def test_a_label_made_with_suggestions_is_not_blind_whatever_the_client_says(api, frames, scorer):
    [task] = api.claim()
    receipt = api.submit(task, assignment=None, suggestions_shown=0, blind=True).json()
    assert receipt["blind"] is False


@pytest.mark.parametrize(
    "look",
    [
        lambda api, frame: api.get(frame, "task"),
        lambda api, frame: api.get(frame, "heat"),
        lambda api, frame: api.get(frame, "suggestions"),
        lambda api, frame: api.trace(frame, [5, 5], [50, 50]),
    ],
)
def test_any_look_at_the_model_goes_on_record(api, project, scorer, look):
    [frame] = make_frames(project, 1)
    [task] = api.claim()
    predict(scorer, frame)
    assert look(api, frame).status_code == 200
    assert api.submit(task).json()["blind"] is False
    assert Revision.objects.get().scorer == scorer
