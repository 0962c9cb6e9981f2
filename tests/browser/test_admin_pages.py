from tests.browser.accessibility import accessibility_violations
from tests.support.factories import class_id, make_user


def test_account_and_admin_pages_are_accessible(project, page_for, annotator):
    project.jobs.create(kind="import", title="Import", state="running", done=1, total=3)
    page = page_for(make_user(is_superuser=True))
    inside = ["people/", "classes/", f"classes/{class_id(project)}/", "jobs/"]
    outside = ["/login/", "/account/", "/projects/", "/users/", "/nothing/"]
    for url in outside + [f"/p/default/{path}" for path in inside]:
        page.goto(url)
        assert (url, accessibility_violations(page)) == (url, [])


def test_the_api_page_lists_the_operations(page_for, annotator):
    page = page_for(annotator)
    page.goto("/api/docs/")
    page.locator('[data-path="/api/projects/{project}/frames/"]').wait_for()
    assert "Fissura API" in page.title()
