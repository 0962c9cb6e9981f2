import numpy as np
from playwright.sync_api import expect

from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from annotation.predictions.models import Scorer
from tests.browser.accessibility import accessibility_violations
from tests.support.factories import class_id, label, make_frames, make_scorer, predict


def test_zooming_keeps_the_spot_under_the_pointer(workspace):
    mouse, zoom = workspace.page.mouse, workspace.page.locator("#zoom")
    fitted = zoom.inner_text()
    mouse.move(*workspace.on_screen(250, 40))
    mouse.wheel(0, -347)  # doubles the scale
    expect(zoom).not_to_have_text(fitted)
    workspace.page.keyboard.down(" ")
    workspace.drag((250, 40), (200, 40))
    workspace.page.keyboard.up(" ")
    workspace.drag((200, 40), (240, 80))
    workspace.submit()
    assert np.rint(Revision.objects.get().shapes[1]["points"]).tolist() == [[250, 40], [270, 60]]


def test_a_crowded_frames_shapes_keep_up_with_a_pan(workspace_for, expert, frames):
    label(frames[0], expert, [box((100, 50, 120, 70), class_id(frames[0].project))] * 500)
    workspace = workspace_for(expert).open(f"?frame={frames[0].pk}").shows(frames[0], shapes=500)
    workspace.page.keyboard.down(" ")
    workspace.drag((10, 10), (60, 10))
    expect(workspace.page.locator("canvas.marks")).to_have_css("transform", "none")
    assert [workspace.colour_at("marks", x, 60)[3] > 0 for x in (110, 160)] == [False, True]


def test_the_slider_changes_suggestions_but_not_the_persons_own_work(
    workspace_for, annotator, frames
):
    predict(Scorer.objects.get(is_active=True), frames[0], distress=0.4, teach=1)
    workspace = workspace_for(annotator).open().shows(frames[0], shapes=0)
    slider = workspace.page.get_by_label("Suggestion threshold")
    workspace.drag((200, 20), (250, 60))
    slider.fill("0.2")
    workspace.has_shapes(2)
    workspace.click((96, 80))
    workspace.press("Delete")
    slider.fill("0.25")
    workspace.says("crack ≥ 25%")
    workspace.has_shapes(1)


def test_heat_maps_doubts_and_hiding_the_overlays(workspace):
    page = workspace.page
    workspace.press("c")
    assert workspace.colour_at("marks", 96, 80)[3] == 0
    workspace.press("m", "u")
    workspace.says("Least certain spot 1 of 1")
    assert workspace.colour_at("marks", 160, 96)[3] > 0
    page.keyboard.down("h")
    expect(page.locator("canvas.marks")).to_be_hidden()
    page.keyboard.up("h")
    expect(page.locator("canvas.marks")).to_be_visible()
    page.get_by_label("Brightness").fill("1.5")
    expect(page.locator("canvas.picture")).to_have_css("filter", "brightness(1.5) contrast(1)")


def test_a_blind_frame_offers_nothing_of_the_model(workspace_for, annotator, project):
    [frame] = make_frames(project, 1, blind=True)
    predict(make_scorer(project), frame)
    workspace = workspace_for(annotator).open().shows(frame, shapes=0)
    workspace.says("Blind: no suggestions")
    expect(workspace.page.locator("#model")).to_be_hidden()
    expect(workspace.page.get_by_role("button", name="Trace")).to_be_disabled()
    workspace.submit("n")
    assert Revision.objects.get().blind
    workspace.is_in_state("empty")
    assert accessibility_violations(workspace.page) == []


def test_the_page_and_its_dialogs_are_accessible(workspace):
    page = workspace.page
    expect(page.locator("#neighbours button")).to_have_count(4)
    expect(page.get_by_label("cannot suggest this class")).to_have_count(4)
    workspace.says("to the next training")
    workspace.drag((200, 20), (250, 60))
    assert accessibility_violations(page) == []
    page.emulate_media(color_scheme="dark")
    assert accessibility_violations(page) == []
    for key, text in [("?", "Mark as intact"), ("w", "A fracture"), ("s", "Another reason")]:
        workspace.press(key)
        workspace.says(text)
        assert accessibility_violations(page) == []
        workspace.press("Escape")
