from uuid import uuid4

import pytest

from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from annotation.review.deciding import send_back
from annotation.review.models import ReviewPolicy
from annotation.workspace.models import Draft
from fissura.accounts.projects import create_project
from tests.support.factories import class_id, label, make_frames, make_user, predict


def test_a_repeated_submit_stores_one_label_and_ends_the_draft(api, project, frames):
    [task] = api.claim()
    shapes, key = [box((400, 50, 10, -5), class_id(project))], str(uuid4())
    api.save_draft(task, shapes)
    receipts = [api.submit(task, shapes, key=key).json() for _ in range(2)]
    assert receipts[0] == receipts[1]
    assert Revision.objects.get().shapes[0]["points"] == [[10, 0], [320, 50]]
    assert not Draft.objects.exists()


@pytest.mark.parametrize(
    "change",
    [
        {"points": [[5, 5], [5, 5]]},
        {"points": [[1, 1], ["NaN", 9]]},
        {"kind": "polyline"},
        {"kind": "mask", "runs": [1, 2]},
        {"class_id": 10**6},
    ],
)
def test_a_bad_shape_is_refused_and_the_draft_stays(api, project, frames, change):
    [task] = api.claim()
    good = box((1, 1, 9, 9), class_id(project))
    api.save_draft(task, [good])
    assert api.submit(task, [good | change]).status_code == 400
    assert api.save_draft(task, [good | change]).status_code in (204, 400)
    assert Draft.objects.exists()
    assert not Revision.objects.exists()


def test_a_skipped_frame_goes_to_others_only(api, api_for, expert, frames):
    [task] = api.claim()
    api.save_draft(task, [])
    skipped = api.post(f"frames/{frames[0].pk}/skip", assignment=task["assignment"], reason="Dark")
    assert skipped.status_code == 204
    assert api.claim(resume=True)[0]["frame"]["id"] == frames[1].pk
    assert frames[0].pk in [task["frame"]["id"] for task in api_for(expert).claim(count=3)]


def test_an_opened_frame_starts_from_its_label_and_not_from_the_model(api, annotator, frames):
    shapes = [box((1, 1, 9, 9), class_id(frames[0].project))]
    revision = label(frames[0], annotator, shapes, class_ids=[shapes[0]["class_id"]])
    task = api.get(frames[0], "task").json()
    assert task["start"] == {"key": str(revision.key), "shapes": revision.shapes}
    assert task["suggestions"] is None
    assert (task["class_ids"], len(task["offered_class_ids"])) == (revision.class_ids, 6)


def test_a_frame_that_was_sent_back_returns_with_its_shapes_and_the_comment(api, expert, frames):
    [first] = api.claim()
    receipt = api.submit(first, first["suggestions"]["shapes"]).json()
    send_back(Revision.objects.get(), expert, "It runs on to the left.")
    [task] = api.claim()
    assert "It runs on to the left." in task["reason"]
    assert task["start"] == {"key": receipt["key"], "shapes": first["suggestions"]["shapes"]}
    assert api.submit(task, parent_key=receipt["key"]).json()["status"] == "confirmed"


def test_a_second_opinion_sees_neither_the_first_label_nor_the_model(api, api_for, project, scorer):
    ReviewPolicy.objects.create(project=project, second_opinion_percent=100)
    [frame] = make_frames(project, 1)
    predict(scorer, frame)
    api.submit(*api.claim())
    other = api_for(make_user(project))
    for task in (*other.claim(), other.get(frame, "task").json()):
        assert (task["purpose"], task["start"], task["suggestions"]) == (
            "second_opinion",
            None,
            None,
        )
    assert other.get(frame, "heat").status_code == 404


def test_only_an_expert_opens_a_label_for_review(api, api_for, annotator, expert, frames):
    revision = label(frames[0], annotator, question="Is this a joint?")
    path = f"{api.base}revisions/{revision.pk}/task/"
    assert api.client.get(path).status_code == 403
    assert api.client.get(f"/p/default/workspace/?review={revision.pk}").status_code == 403
    assert "Is this a joint?" in api_for(expert).client.get(path).json()["reason"]


def test_an_assignment_is_its_holders_alone(api, api_for, expert, frames):
    [task] = api.claim()
    other = api_for(expert)
    assert other.submit(task).status_code == 404
    assert other.save_draft(task, []).status_code == 404
    other.post("leases", release=[task["assignment"]])
    assert other.claim()[0]["frame"]["id"] == frames[1].pk


def test_a_page_cannot_submit_under_the_next_persons_login(api, expert, frames):
    [task] = api.claim()
    api.client.credentials(HTTP_FISSURA_USER=str(expert.pk))
    assert api.submit(task).json()["error"]["code"] == "other_person"


@pytest.mark.parametrize("action", ["task", "suggestions", "heat", "neighbours"])
def test_another_projects_frame_is_not_found(api, action):
    [foreign] = make_frames(create_project("Other"), 1)
    assert api.get(foreign, action).status_code == 404


@pytest.mark.parametrize("query", ["frame=x", "frame=", "frame=999", f"survey={10**30}"])
def test_a_page_for_something_unknown_is_not_found(api, query):
    assert api.client.get(f"/p/default/workspace/?{query}").status_code == 404
