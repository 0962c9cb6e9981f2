from playwright.sync_api import expect

from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from annotation.queue.models import Assignment
from tests.support.factories import class_id, label


def test_accepting_correcting_and_marking_intact(workspace, frames, project):
    workspace.has_shapes(1)
    workspace.press("Enter")
    workspace.shows(frames[1]).press("2")
    workspace.drag((200, 150), (150, 100))
    workspace.page.get_by_role("button", name="Submit").click()
    workspace.shows(frames[2]).submit("n")
    workspace.says("Saved · 3 answers")

    accepted, corrected, intact = Revision.objects.order_by("pk")
    assert [shape["origin"] for shape in accepted.shapes] == ["suggested"]
    assert [shape["class_id"] for shape in corrected.shapes] == [
        class_id(project, "crack"),
        class_id(project, "pothole"),
    ]
    assert (intact.shapes, intact.suggestions_shown, intact.blind) == ([], 1, False)
    assert intact.class_ids == [found.pk for found in project.classes.all()]


def test_a_held_key_or_a_double_click_answers_one_frame(workspace, frames):
    keyboard, button = workspace.page.keyboard, workspace.page.get_by_role("button", name="Submit")
    for key, following in [("n", frames[1]), ("Enter", frames[2])]:
        button.focus()
        for _ in range(4):
            keyboard.down(key)
            workspace.shows(following)
        keyboard.up(key)
    button.dblclick(delay=100)
    workspace.shows(frames[3]).saved()
    assert Revision.objects.count() == 3


def test_skipping_asking_and_going_back(workspace, frames, expert):
    workspace.press("s", "2")
    workspace.shows(frames[1]).press("a")
    workspace.page.keyboard.type("Sealed, and so no crack?\n")
    workspace.shows(frames[2]).press("n")
    workspace.shows(frames[3]).drag((10, 10), (40, 40))
    workspace.press("g")
    workspace.shows(frames[2], shapes=0).press("Control+z")
    workspace.has_shapes(1)
    workspace.submit()
    workspace.shows(frames[3], shapes=2)

    assert Assignment.objects.get(frame=frames[0]).skip_reason == "The road is hidden"
    asked, first, second = Revision.objects.order_by("pk")
    assert (asked.status, asked.question) == ("pending", "Sealed, and so no crack?")
    assert (first.status, second.status, second.parent) == ("superseded", "confirmed", first)


def test_an_expert_corrects_a_label_from_the_inbox(workspace_for, annotator, expert, frames):
    drawn = [box((10, 10, 90, 90), class_id(frames[0].project))]
    asked = label(
        frames[0], annotator, drawn, question="Is this a joint?", class_ids=[drawn[0]["class_id"]]
    )
    workspace = workspace_for(expert).open(f"?review={asked.pk}").shows(frames[0], shapes=1)
    workspace.says("Is this a joint?")
    workspace.click((50, 50))
    workspace.press("5", "Enter")
    workspace.page.wait_for_url("**/review/")
    corrected = Revision.objects.get(status="confirmed")
    assert (corrected.parent, corrected.author) == (asked, expert)
    joint = class_id(frames[0].project, "open joint")
    assert (corrected.shapes[0]["class_id"], corrected.class_ids) == (
        joint,
        [*asked.class_ids, joint],
    )


def test_an_unreadable_image_cannot_be_labelled_and_does_not_stop_the_queue(
    workspace_for, annotator, frames, settings
):
    (settings.MEDIA_ROOT / frames[0].file).unlink()
    (settings.MEDIA_ROOT / frames[1].file).write_bytes(b"not an image")
    workspace = workspace_for(annotator).open()
    for cause in ("is missing", "not a JPEG"):
        expect(workspace.root.locator(".unreadable")).to_contain_text(cause)
        workspace.press("Enter", "n", "s")
    workspace.shows(frames[2]).saved()
    assert not Revision.objects.exists()
    assert Assignment.objects.filter(outcome="skipped").count() == 2
