import pytest
from playwright.sync_api import expect

from annotation.labels.models import Revision
from annotation.queue.models import Assignment
from tests.browser.accessibility import accessibility_violations
from tests.support.factories import class_id, make_frames, make_scorer, predict


def wait_for(page, state):
    expect(page.locator("#grid")).to_have_attribute("data-state", state)
    expect(page.locator("#sync")).to_have_attribute("data-pending", "0")


def answers(frame):
    confirmed = frame.revisions.filter(status="confirmed").order_by("pk")
    return [(r.class_ids, [shape["class_id"] for shape in r.shapes]) for r in confirmed]


@pytest.fixture
def open_grid(page_for, annotator):
    def open_it():
        page = page_for(annotator)
        page.goto("/p/default/grid/")
        wait_for(page, "ready")
        return page

    return open_it


def test_marks_survive_a_reload_and_become_partial_labels(open_grid, frames, project, settings):
    (settings.MEDIA_ROOT / frames[4].file).unlink()
    crack, pothole = class_id(project), class_id(project, "pothole")
    page = open_grid()
    tiles = page.locator(".tile")
    tiles.nth(1).click()
    tiles.nth(2).click(button="right")
    for key in ("ArrowRight", "2"):
        page.keyboard.press(key)
    page.reload()
    wait_for(page, "ready")
    expect(page.locator("#tally")).to_contain_text("3 right · 1 wrong · 2 left out")
    assert accessibility_violations(page) == []

    page.keyboard.press("Enter")
    wait_for(page, "empty")
    right, wrong, changed = [([crack], [crack])], [([crack], [])], [([crack, pothole], [pothole])]
    assert [answers(frame) for frame in frames] == [right, wrong, [], changed, [], right]
    assert all(revision.is_partial for revision in Revision.objects.all())
    assert not Assignment.objects.filter(outcome="open").exists()

    page.keyboard.press("g")
    wait_for(page, "ready")
    tiles.nth(0).click()
    page.keyboard.press("Enter")
    wait_for(page, "empty")
    assert answers(frames[0])[-1:] == wrong
    assert Revision.objects.count() == 5


def test_a_held_key_confirms_one_screen_of_24(open_grid, project):
    scorer = make_scorer(project)
    for frame in make_frames(project, 26):
        predict(scorer, frame)
    page = open_grid()
    expect(page.locator(".tile")).to_have_count(24)
    for _ in range(3):
        page.keyboard.down("Enter")
        expect(page.locator(".tile")).to_have_count(2)
        wait_for(page, "ready")
    assert Revision.objects.count() == 24
