import pytest

from annotation.review.deciding import send_back
from fissura.accounts.projects import create_project
from tests.support.factories import label, make_frames, make_scorer, predict
from tests.support.labelling import correct, crack


@pytest.fixture
def page_of(client_for):
    return lambda frame, user, **query: client_for(user).get(
        f"/p/default/frames/{frame.pk}/", query
    )


def test_the_history_shows_every_answer_and_decision(project, annotator, expert, page_of):
    [frame] = make_frames(project, 1)
    asked = label(frame, annotator, question="Is <this> a joint?")
    send_back(asked, expert, "No, a crack.")
    correct(asked, annotator, crack(project))
    text = page_of(frame, annotator).text
    assert text.count('class="revision"') == 2
    assert "Is &lt;this&gt; a joint?" in text
    assert "No, a crack." in text
    assert ("Send back" in text, "Send back" in page_of(frame, expert).text) == (False, True)


def test_the_models_view_is_shown_on_request_but_never_for_the_sample(project, annotator, page_of):
    scorer = make_scorer(project)
    [ordinary], [sampled] = make_frames(project, 1), make_frames(project, 1, blind=True)
    for frame in (ordinary, sampled):
        predict(scorer, frame)
    assert "suggests" not in page_of(ordinary, annotator).text
    assert "90% chance of distress" in page_of(ordinary, annotator, model=1).text
    assert "suggests" not in page_of(sampled, annotator, model=1).text
    assert [label(frame, annotator).blind for frame in (ordinary, sampled)] == [False, True]


def test_neighbours_follow_the_lane_even_at_equal_stations(project, annotator, page_of):
    first, second, third = make_frames(project, 3, position=5)
    make_frames(project, 1, position=5, lane="2")
    context = page_of(second, annotator).context
    assert (context["previous"], context["next"]) == (first.pk, third.pk)
    assert page_of(third, annotator).context["next"] is None


def test_a_cleared_frame_is_not_called_intact(project, annotator, page_of):
    [frame] = make_frames(project, 1)
    project.surveys.update(cleared_through=frame.pk)
    assert "Cleared by the model" in page_of(frame, annotator).text


def test_another_projects_frame_is_not_found(annotator, page_of):
    [foreign] = make_frames(create_project("Other"), 1)
    assert page_of(foreign, annotator).status_code == 404
