from fissura.accounts.projects import create_project
from tests.support.factories import label, make_frames, make_user
from tests.support.labelling import correct, crack, fill_inbox

API = "/api/projects/default/"


def test_revisions_and_a_frames_labels_can_be_read(project, annotator, client_for):
    frame, untouched = make_frames(project, 2)
    first = label(frame, annotator)
    second = correct(first, annotator, crack(project))
    other = create_project("Other")
    foreign = label(make_frames(other, 1)[0], make_user(other))
    client = client_for(annotator)

    def listed(query):
        return [found["id"] for found in client.get(f"{API}revisions/?{query}").json()["results"]]

    assert listed("") == listed(f"frame={frame.pk}") == [first.pk, second.pk]
    assert listed("status=superseded") == [first.pk]
    for place in ("survey", "section"):
        own, others = (getattr(one, f"{place}_id") for one in (frame, foreign.frame))
        assert (listed(f"{place}={own}"), listed(f"{place}={others}")) == (listed(""), [])
    assert client.get(f"{API}revisions/{foreign.pk}/").status_code == 404
    labels = client.get(f"{API}frames/{frame.pk}/labels/").json()
    assert (labels["shapes"], labels["labels"][0]["parent"]) == (crack(project), first.pk)
    assert client.get(f"{API}frames/{untouched.pk}/labels/").json()["state"] == "unlabelled"


def test_an_expert_works_through_the_inbox(project, annotator, expert, client_for):
    fill_inbox(project, annotator)
    client = client_for(expert)
    items = client.get(f"{API}inbox/").json()["items"]
    assert client.get(f"{API}doubts/").json()[0]["frame"] == items[-1]["frame"]

    url = f"{API}revisions/{items[0]['revision']}/review/"
    decision = {"verdict": "sent_back", "comment": "It is a crack."}
    assert client_for(annotator).post(url, decision).status_code == 403
    assert client.post(url, decision | {"comment": "  "}).status_code == 400
    assert [client.post(url, decision).status_code for _ in range(2)] == [201, 409]
    assert client.post(f"{API}frames/{items[3]['frame']}/leave-out/").status_code == 204
    assert len(client.get(f"{API}inbox/").json()["items"]) == len(items) - 2
    reviews = client_for(annotator).get(f"{API}reviews/?frame={items[0]['frame']}").json()
    assert reviews["results"][0]["comment"] == "It is a crack."


def test_policy_quality_and_withdrawals(project, annotator, expert, admin, client_for):
    label(make_frames(project, 1)[0], annotator, seconds=7)
    client, change = client_for(expert), {"spot_check_percent": 20}
    assert client.patch(f"{API}review-policy/", change).status_code == 403
    client_for(admin).patch(f"{API}review-policy/", change)
    assert client.get(f"{API}review-policy/").json()["spot_check_percent"] == 20

    [row] = client.get(f"{API}quality/").json()
    assert (row["name"], row["labels"], row["seconds"]) == ("annotator", 1, 7)
    assert client.post(f"{API}withdrawals/", {"author": admin.pk}).status_code == 400
    job = client.post(f"{API}withdrawals/", {"author": annotator.pk}).json()
    assert job["title"] == "Withdraw the labels of annotator"
