from playwright.sync_api import expect

from tests.annotation.statistics.support import mark, top_down_frames
from tests.browser.accessibility import accessibility_violations
from tests.support.factories import label


def survey_the_road(project, user):
    frames = [
        top_down_frames(project, [2 * n], latitude=50 + n / 50_000, longitude=10.0)[0]
        for n in range(4)
    ]
    label(frames[1], user, [mark(project, "pothole", (60, 10, 80, 30))])
    return frames


def test_the_strip_chart_shows_and_opens_frames(project, admin, page_for):
    frames = survey_the_road(project, admin)
    page = page_for(admin)
    page.goto("/p/default/sections/")
    page.get_by_role("link", name="North").click()

    plot, preview = page.locator(".plot"), page.locator(".preview")
    second = {"x": plot.bounding_box()["width"] * 0.4, "y": 10}
    plot.hover(position=second)
    expect(preview).to_have_text("2 m Confirmed damaged: pothole")
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 320)
    plot.press("ArrowRight")
    expect(preview).to_have_text("4 m Unlabelled")
    plot.click(position=second)
    page.wait_for_url(f"**/frames/{frames[1].pk}/")


def test_the_map_needs_no_tiles_and_opens_a_section(project, admin, page_for):
    frames = survey_the_road(project, admin)
    page = page_for(admin)
    page.goto("/p/default/map/")
    expect(page.locator("#map-legend")).to_contain_text("25%")
    page.get_by_label("Colour by").select_option(label="Frames")
    expect(page.locator("#map-legend")).to_have_text("Frames4")
    assert accessibility_violations(page) == []

    page.locator("#map").click()
    page.wait_for_url(f"**/sections/{frames[0].section_id}/*")


def test_pages_are_accessible(project, admin, page_for):
    section = f"sections/{survey_the_road(project, admin)[0].section_id}/"
    page = page_for(admin)
    for address in (
        "overview/",
        "sections/",
        "sections/grading/",
        section,
        f"{section}edit/",
        f"{section}report/",
    ):
        page.goto(f"/p/default/{address}")
        assert accessibility_violations(page) == [], address
