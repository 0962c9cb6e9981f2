from playwright.sync_api import expect

from annotation.labels.models import Revision
from tests.browser.accessibility import accessibility_violations
from tests.learning.inspection.surveys import confirm, inspected_survey


def test_an_expert_audits_a_survey_and_closes_it(project, expert, page_for):
    survey = inspected_survey(project, frames=300, damaged=100, intact=120)
    page = page_for(expert)
    page.goto("/p/default/inspection/")
    assert accessibility_violations(page) == []
    page.get_by_role("link", name="Spring").click()
    page.get_by_role("link", name="Prove 80% found").click()
    expect(page.get_by_text("Ready for an audit of")).to_be_visible()
    assert accessibility_violations(page) == []

    page.get_by_role("button", name="Draw the audit").click()
    page.get_by_role("link", name="Label audit frames").click()
    sample = survey.audits.get().sample.tolist()
    for frame_id in sorted(sample):
        expect(page.locator(f'#workspace[data-frame-id="{frame_id}"]')).to_have_attribute(
            "data-purpose", "audit"
        )
        page.keyboard.press("n")
    expect(page.locator('#workspace[data-purpose="inspect"]')).to_be_attached()
    expect(page.locator('#sync[data-pending="0"]')).to_be_attached()
    assert Revision.objects.filter(frame__in=sample, blind=True).count() == len(sample)

    page.goto(f"/p/default/inspection/{survey.pk}/")
    page.get_by_role("button", name="Close the survey").click()
    expect(page.get_by_role("heading", name="Inspection record")).to_be_visible()
    expect(
        page.get_by_text("of the damaged frames were found, with 95% confidence")
    ).to_be_visible()
    assert accessibility_violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Frames as CSV").click()
    assert download.value.path().read_text().count("cleared by the model") == 80 - len(sample)


def test_after_a_failed_audit_inspection_goes_on(project, expert, page_for):
    survey = inspected_survey(project)
    page = page_for(expert)
    page.goto(f"/p/default/inspection/{survey.pk}/")
    page.get_by_role("button", name="Draw the audit").click()
    expect(page.get_by_role("link", name="Label audit frames")).to_be_visible()
    sample = survey.audits.get().sample.tolist()
    confirm(project, sample[:9], damaged=True)
    confirm(project, sample[9:], damaged=False)

    page.reload()
    expect(page.get_by_text("not the 90% asked for")).to_be_visible()
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Go on inspecting").click()
    expect(page.get_by_role("link", name="Inspect", exact=True)).to_be_visible()
    expect(page.get_by_role("cell", name="Failed")).to_be_visible()
