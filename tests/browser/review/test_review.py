from playwright.sync_api import expect

from annotation.review.models import Review
from tests.browser.accessibility import accessibility_violations
from tests.support.factories import label, make_frames
from tests.support.labelling import crack, fill_inbox


def press_and_load(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_the_inbox_is_worked_through_by_keyboard(project, annotator, expert, page_for):
    fill_inbox(project, annotator)
    page = page_for(expert)
    page.goto("/p/default/review/")
    assert accessibility_violations(page) == []
    page.keyboard.press("c")
    page.keyboard.type("Check the edge")
    press_and_load(page, "Enter")

    expect(page.get_by_text("The label that counts now")).to_be_visible()
    page.keyboard.down("h")
    expect(page.locator(".marks path").first).to_be_hidden()
    page.keyboard.up("h")
    page.locator(".frame-picture").first.click()
    expect(page.locator(".frame-picture").last).not_to_have_attribute("viewBox", "0 0 320 192")
    press_and_load(page, "x")

    press_and_load(page, "ArrowRight")
    press_and_load(page, "x")
    with page.expect_navigation():
        page.keyboard.down("Enter")
    for _ in range(3):
        page.keyboard.down("Enter")  # still held, on the next item
    page.keyboard.up("Enter")
    press_and_load(page, "ArrowLeft")

    expect(page.get_by_text("1 of 4")).to_be_visible()
    assert list(Review.objects.values_list("verdict", "comment")) == [
        ("sent_back", "Check the edge"),
        ("set_aside", ""),
        ("confirmed", ""),
    ]


def test_gallery_frame_and_quality_pages(project, annotator, admin, page_for):
    label(make_frames(project, 3)[0], annotator, crack(project, name="pothole"))
    fill_inbox(project, annotator)
    page = page_for(admin)
    page.goto("/p/default/frames/")
    with page.expect_navigation():
        page.get_by_label("Confirmed to show").select_option(label="pothole")
    expect(page.locator(".tile")).to_have_count(1)
    assert accessibility_violations(page) == []
    with page.expect_navigation():
        page.locator(".tile").click()
    expect(page.locator(".revision")).to_contain_text("by annotator")
    assert accessibility_violations(page) == []
    page.goto("/p/default/quality/")
    assert accessibility_violations(page) == []
