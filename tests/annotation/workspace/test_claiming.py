from datetime import timedelta

from django.utils import timezone

from annotation.geometry.shapes import box
from annotation.queue.models import Assignment
from tests.support.factories import class_id, make_frames, make_scorer, predict


def frame_ids(tasks):
    return [task["frame"]["id"] for task in tasks]


def rescore_in_reverse(project, frames):
    newer = make_scorer(project)
    for place, frame in enumerate(frames):
        predict(newer, frame, teach=0.1 + place / 10)


def test_a_task_says_where_why_and_what_the_model_suggests(api, project, frames, scorer):
    project.classes.filter(name="bleeding").update(archived=True)
    [task] = api.claim()
    place = task["frame"]
    assert (place["id"], place["road"], place["section"]) == (frames[0].pk, "A 1", "North")
    assert task["purpose"] == "teach"
    assert task["reason"]
    assert task["class_ids"] == [c.pk for c in project.classes.exclude(name="bleeding")]
    assert task["suggestions"]["model"] == scorer.number
    assert [s["class_id"] for s in task["suggestions"]["shapes"]] == [class_id(project)]


def test_an_archived_class_is_not_suggested(api, project, frames):
    project.classes.filter(name="crack").update(archived=True)
    assert api.claim()[0]["suggestions"]["shapes"] == []


def test_two_people_get_different_frames_until_the_queue_is_empty(api, api_for, expert, frames):
    assert frame_ids(api.claim(count=3)) == [frame.pk for frame in frames[:3]]
    assert frame_ids(api_for(expert).claim(count=3)) == [frames[3].pk]
    assert api.claim() == []


def test_resuming_gives_the_same_frames_with_the_drawn_one_first(api, project, frames):
    first, second = api.claim(count=2)
    drawn = [box((1, 1, 9, 9), class_id(project))]
    api.save_draft(second, drawn)
    resumed = api.claim(count=2, resume=True)
    assert [task["assignment"] for task in resumed] == [second["assignment"], first["assignment"]]
    assert resumed[0]["draft"] == {"parent_key": None, "shapes": drawn}


def test_a_drawing_comes_back_though_its_frame_went_to_someone_else(api, api_for, expert, frames):
    [task] = api.claim()
    api.save_draft(task, [])
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    [taken] = api_for(expert).claim()
    assert taken["frame"] == task["frame"]
    assert taken["draft"] is None
    assert api.claim(resume=True)[0]["assignment"] == task["assignment"]
    assert api.post("leases", renew=[task["assignment"]]).json()["held"] == []


def test_frames_held_from_an_older_order_are_reported_and_not_resumed(api, project, frames):
    held = [task["assignment"] for task in api.claim(count=2)]
    assert api.post("leases", renew=held).json()["outdated"] == []
    rescore_in_reverse(project, frames)
    assert sorted(api.post("leases", renew=held).json()["outdated"]) == held
    assert frame_ids(api.claim(count=2, resume=True)) == [frames[3].pk, frames[2].pk]


def test_inspecting_and_teaching_resume_apart(api, frames, scorer):
    predict(scorer, frames[2], distress=0.99)
    [taught] = api.claim()
    [inspected] = api.claim(survey=frames[0].survey_id, resume=True)
    assert (inspected["purpose"], inspected["frame"]["id"]) == ("inspect", frames[2].pk)
    assert frame_ids(api.claim(resume=True)) == frame_ids([taught])


def test_a_frame_can_be_labelled_when_its_map_is_gone(api, frames, settings):
    for stored in (settings.MEDIA_ROOT / "maps").rglob("*"):
        if stored.is_file():
            stored.unlink()
    [task] = api.claim()
    assert task["suggestions"] is None
    assert api.submit(task).json()["status"] == "confirmed"


def test_claim_and_submit_take_a_fixed_number_of_queries(
    api, project, frames, django_assert_num_queries
):
    shapes = [box((1, 1, 9 + n, 9), class_id(project)) for n in range(20)]
    for more in (0, 40):
        make_frames(project, more)
        with django_assert_num_queries(14):
            [task] = api.claim()
        with django_assert_num_queries(18):
            api.submit(task, shapes)
