import pytest

from fissura.accounts.projects import create_project
from tests.support.factories import label, make_frames
from tests.support.learning import make_candidate

API = "/api/projects/default/"


def test_the_status_counts_down_and_shows_a_candidate_to_experts_alone(
    project, annotator, expert, client_for, django_assert_max_num_queries
):
    for frame in make_frames(project, 3) + make_frames(project, 2, role="test", blind=True):
        label(frame, annotator)
    make_candidate(project)
    client = client_for(annotator)
    with django_assert_max_num_queries(14):
        status = client.get(f"{API}learning/status/").json()
    assert status == {
        "active_model": 1,
        "labels_until_training": 15,
        "blind_labels_until_verdict": None,
        "training": False,
        "scoring": None,
        "candidate": None,
    }

    client = client_for(expert)
    assert client.post(f"{API}learning/train/").status_code == 202
    assert client.post(f"{API}learning/score/").status_code == 202
    assert client.patch(f"{API}learning/settings/", {"automatic": False}).status_code == 200
    assert client.get(f"{API}learning/status/").json() == status | {
        "labels_until_training": None,
        "training": True,
        "scoring": {"done": 0, "total": 0},
        "candidate": {"number": 2, "url": "/p/default/models/2/"},
    }


@pytest.mark.parametrize("change", [{"labels_per_round": 0}, {"network": "vgg"}, {"steps": 1}])
def test_senseless_settings_are_refused(project, expert, client_for, change):
    assert client_for(expert).patch(f"{API}learning/settings/", change).status_code == 400


def test_annotators_can_neither_read_nor_decide(project, annotator, client_for):
    client = client_for(annotator)
    for path in ("models/", "models/1/", "models/1/file/", "models/1/report/", "models/decisions/"):
        assert client.get(API + path).status_code == 403
    for path in ("learning/train/", "learning/score/", "models/1/approve/", "models/1/roll-back/"):
        assert client.post(API + path).status_code == 403
    assert client.get("/p/default/models/").status_code == 403


def test_numbers_stay_within_their_project(project, expert, client_for):
    make_candidate(create_project("Other"))
    client = client_for(expert)
    assert [each["number"] for each in client.get(f"{API}models/").json()["results"]] == [1]
    assert client.post(f"{API}models/2/reject/").status_code == 404
    assert client.get("/p/default/models/2/").status_code == 404
