import pytest

from fissura.accounts.projects import create_project
from tests.learning.inspection.surveys import confirm
from tests.support.factories import make_survey, make_user

API = "/api/projects/default"


def test_a_survey_is_audited_closed_and_reopened(survey, expert, client_for):
    client, url = client_for(expert), f"{API}/surveys/{survey.pk}"
    plan = client.get(f"{url}/inspection/?recall=0.8").json()["plan"]
    audit = client.post(f"{url}/audits/", {"recall": 0.8}).json()
    assert (audit["size"], audit["verdict"]) == (plan["audit_now"], None)
    assert client.get(f"{url}/inspection/").json()["audit_unanswered"] == audit["size"]
    assert client.post(f"{url}/audits/").status_code == 409
    assert client.get(f"{API}/audits/{audit['id']}/frames/").status_code == 404

    confirm(survey.project, survey.audits.get().sample.tolist(), damaged=False)
    finished = client.post(f"{API}/audits/{audit['id']}/finish/").json()
    assert finished["verdict"]["recall_proved"] >= 0.8
    assert client.get(f"{url}/inspection/").json()["closing"] == finished
    assert client.get(f"{API}/audits/").json()["results"] == [finished]
    assert client.post(f"{url}/reopen/").status_code == 204
    assert client.get(f"{url}/inspection/").json()["closing"] is None


@pytest.mark.parametrize("recall", ["90", "1", "nan", "much"])
def test_an_impossible_recall_is_refused(project, expert, client_for, recall):
    pk, client = make_survey(project).pk, client_for(expert)
    assert client.get(f"{API}/surveys/{pk}/inspection/?recall={recall}").status_code == 400
    assert client.get(f"/p/default/inspection/{pk}/?recall={recall}").status_code == 400


def test_annotators_only_look_and_other_projects_see_nothing(survey, expert, annotator, client_for):
    audit = client_for(expert).post(f"{API}/surveys/{survey.pk}/audits/").json()["id"]
    stranger = client_for(make_user(create_project("Other"), "admin"))
    actions = [
        f"surveys/{survey.pk}/audits/",
        f"surveys/{survey.pk}/reopen/",
        f"audits/{audit}/finish/",
    ]
    urls = [f"/api/projects/{{}}/{action}" for action in actions]
    urls += [f"/p/{{}}/inspection/{action.removeprefix('surveys/')}" for action in actions]
    assert {client_for(annotator).post(url.format("default")).status_code for url in urls} == {403}
    assert {stranger.post(url.format("other")).status_code for url in urls} == {404}
    assert client_for(annotator).get(f"/p/default/inspection/{survey.pk}/").status_code == 200
    assert stranger.get(f"/p/other/inspection/{survey.pk}/").status_code == 404
    assert stranger.get("/api/projects/other/audits/").json()["results"] == []


def test_pages_cope_with_no_frames_and_no_model(project, expert, client_for):
    client = client_for(expert)
    assert "No surveys yet" in client.get("/p/default/inspection/").text
    assert (
        "It has no frames" in client.get(f"/p/default/inspection/{make_survey(project).pk}/").text
    )
