from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from annotation.labels.models import Revision
from annotation.queue.claiming import claim
from annotation.queue.models import Assignment
from annotation.workspace.models import Draft
from tests.browser.workspace.driver import Workspace
from tests.support.factories import PASSWORD, class_id, label, make_scorer, predict

BOX = (200, 20), (250, 60)


def stored():
    revisions = Revision.objects.order_by("pk")
    return [(r.frame_id, r.status, [shape["kind"] for shape in r.shapes]) for r in revisions]


def test_a_reload_straight_after_drawing(workspace, frames):
    workspace.page.route("**/draft/", lambda route: route.fulfill(status=500))
    workspace.press("l")
    workspace.click(*BOX)
    workspace.page.reload()
    workspace.shows(frames[0], shapes=2).submit()
    workspace.shows(frames[1])
    assert stored() == [(frames[0].pk, "confirmed", ["polygon", "polyline"])]


def test_a_draft_follows_its_author_to_another_computer(
    workspace, workspace_for, annotator, frames
):
    workspace.drag(*BOX)
    workspace.saved()
    elsewhere = workspace_for(annotator).open().shows(frames[0], shapes=2)
    elsewhere.page.get_by_role("button", name="Start again").click()
    elsewhere.has_shapes(1)
    elsewhere.submit()
    workspace.submit()
    workspace.says("Both versions are kept")
    assert [status for _, status, _ in stored()] == ["confirmed", "conflict"]
    assert not Draft.objects.exists()


def test_offline_then_online(workspace, frames):
    workspace.page.context.set_offline(True)
    for frame in frames[:4]:
        workspace.shows(frame).drag(*BOX)
        workspace.press("Enter")
    workspace.says("Offline · 4 kept in this browser")
    assert stored() == []
    workspace.page.context.set_offline(False)
    workspace.shows(frames[4]).saved()
    assert stored() == [(frame.pk, "confirmed", ["polygon", "box"]) for frame in frames[:4]]


def test_a_lost_acknowledgement_and_a_reload_store_one_label(workspace, frames):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    workspace.page.route("**/submit/", lose_the_answer)
    workspace.press("Enter")
    workspace.says("1 kept in this browser")
    workspace.page.unroute_all(behavior="wait")
    workspace.page.reload()
    workspace.shows(frames[1]).saved()
    assert stored() == [(frames[0].pk, "confirmed", ["polygon"])]


def test_an_expired_login(workspace, frames):
    Session.objects.all().delete()
    workspace.drag(*BOX)
    workspace.press("Enter")
    workspace.shows(frames[1]).drag(*BOX)
    page = workspace.page
    page.get_by_role("link", name="Log in again").click()
    page.get_by_label("Username").fill("annotator")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    workspace.shows(frames[1], shapes=2).saved()
    assert stored() == [(frames[0].pk, "confirmed", ["polygon", "box"])]


def test_an_expired_lease_keeps_both_versions(workspace, frames, project, expert):
    workspace.drag(*BOX)
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    for frame in frames[:2]:
        label(frame, expert, assignment=claim(project, expert))
    workspace.wake()
    workspace.says("gone to someone else")
    workspace.submit()
    workspace.says("Both versions are kept")
    assert stored()[-1] == (frames[0].pk, "conflict", ["polygon", "box"])
    workspace.shows(frames[2])
    assert Assignment.objects.get(frame=frames[2], outcome="open").leased_until > timezone.now()


def test_two_tabs_hand_the_work_over(workspace, frames):
    workspace.drag(*BOX)
    second = Workspace(workspace.page.context.new_page()).open().shows(frames[0], shapes=2)
    workspace.is_in_state("paused")
    workspace.press("n")
    second.drag((200, 100), (250, 160))
    workspace.page.get_by_role("button", name="Continue here").click()
    workspace.shows(frames[0], shapes=3).submit()
    second.is_in_state("paused")
    assert stored() == [(frames[0].pk, "confirmed", ["polygon", "box", "box"])]


def test_classes_changed_meanwhile(workspace, frames, project):
    asked = [found.pk for found in project.classes.all()]
    workspace.press("2")
    workspace.drag(*BOX)
    project.classes.filter(name="pothole").update(archived=True)
    added = project.classes.create(name="rut", colour="#aa4499")
    workspace.press("Enter")
    workspace.shows(frames[1]).drag(*BOX)
    workspace.page.reload()
    workspace.shows(frames[1], shapes=2).submit()

    before, after = Revision.objects.order_by("pk")
    assert (before.class_ids, after.class_ids) == (asked, [*asked, added.pk])
    assert {before.shapes[1]["class_id"], after.shapes[1]["class_id"]} == {
        class_id(project, "pothole")
    }


def test_a_new_model_reorders_what_waits_and_leaves_the_drawing(workspace, frames, project):
    shown = project.scorers.get(is_active=True)
    workspace.drag(*BOX)
    newer = make_scorer(project)
    for place, frame in enumerate(frames):
        predict(newer, frame, distress=0.1, teach=place / 10)
    with workspace.page.expect_response("**/claim/"):
        workspace.wake()
    workspace.shows(frames[0], shapes=2).submit()
    workspace.shows(frames[5], shapes=0)
    assert stored() == [(frames[0].pk, "confirmed", ["polygon", "box"])]
    assert Revision.objects.get().scorer == shown


def test_a_refused_or_failing_submit_is_kept_and_holds_nothing_up(workspace, frames):
    page, refusal = workspace.page, {"error": {"code": "invalid", "message": "Not like this."}}
    page.route(f"**/{frames[0].pk}/submit/", lambda route: route.fulfill(status=400, json=refusal))
    page.route(f"**/{frames[1].pk}/submit/", lambda route: route.fulfill(status=500))
    for frame in frames[:3]:
        workspace.shows(frame).drag(*BOX)
        workspace.press("Enter")
    workspace.shows(frames[3]).has_pending(1)
    assert [frame_id for frame_id, _, _ in stored()] == [frames[2].pk]

    page.unroute_all(behavior="wait")
    page.get_by_role("button", name="1 not accepted").click()
    workspace.says("Not like this.")
    page.get_by_role("link", name="Open").click()
    workspace.shows(frames[0], shapes=2).press("Enter")
    page.wait_for_url("**/frames/*/")
    assert sorted(stored()) == [(frame.pk, "confirmed", ["polygon", "box"]) for frame in frames[:3]]
    workspace.open().shows(frames[3])
    expect(page.locator("#refused-button")).to_be_hidden()
