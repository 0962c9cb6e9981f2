from playwright.sync_api import expect

from learning.versions.lookup import active_version
from tests.browser.accessibility import accessibility_violations
from tests.support.learning import (
    blind_stretches,
    make_active,
    make_report,
    run_queued_jobs,
)


def test_an_expert_approves_on_the_evidence_and_rolls_back(page_for, project, annotator, expert):
    make_active(project, sightless=True)
    blind_stretches(project, annotator)
    make_report(project)
    page = page_for(expert)
    page.goto("/p/default/models/settings/")
    assert accessibility_violations(page) == []
    page.get_by_role("link", name="Models New").click()
    page.get_by_role("link", name="Review it").click()

    expect(page.get_by_label("Verdict")).to_contain_text("Better than Model 2")
    expect(page.get_by_role("row", name="pothole").first).to_contain_text("Too few labels")
    expect(page.get_by_role("heading", name="Frames that it fixes")).to_be_visible()
    expect(page.locator(".line-chart polyline")).to_have_count(4)
    assert accessibility_violations(page) == []
    page.get_by_label("Comment").fill("Finds the cracks.")
    page.get_by_role("button", name="Approve").click()

    expect(page.get_by_role("status")).to_contain_text("Model 3 is now active")
    expect(page.get_by_role("link", name="Models New")).to_have_count(0)
    assert active_version(project).number == 3
    assert accessibility_violations(page) == []

    page.get_by_role("button", name="Roll back to Model 1").click()
    expect(page.get_by_role("status")).to_contain_text("Model 1 is active again")
    assert active_version(project).number == 1
    page.get_by_role("link", name="Decisions").click()
    rows = page.locator("tbody tr")
    expect(rows.nth(0)).to_contain_text("Rolled back to Model 1 in place of Model 3")
    expect(rows.nth(1)).to_contain_text("Finds the cracks.")
    assert accessibility_violations(page) == []


def test_a_reader_whose_report_went_stale_gets_a_new_one_and_rejects(page_for, project, expert):
    starter = active_version(project)
    make_active(project)
    make_report(project, sightless=True)
    reader, colleague = page_for(expert), page_for(expert)
    reader.goto("/p/default/models/3/")
    colleague.goto(starter.get_absolute_url())
    colleague.get_by_role("button", name="Roll back to this model").click()
    expect(colleague.get_by_role("status")).to_contain_text("Model 1 is active again")

    reader.get_by_role("button", name="Approve").click()
    expect(reader.get_by_role("status")).to_contain_text("Model 1 has become active")
    expect(reader.get_by_role("button", name="Approve")).to_have_count(0)
    run_queued_jobs()
    expect(reader.get_by_text("compared with Model 1")).to_be_visible()

    reader.get_by_role("button", name="Reject").click()
    expect(reader.get_by_role("status")).to_contain_text("Model 3 is rejected")
    assert active_version(project) == starter
