from playwright.sync_api import expect

from benchmarks.support.installation import Installation
from fissura.accounts.models import Project
from tests.browser.workspace.driver import Workspace
from tests.support.factories import PASSWORD, make_frames, make_user


def fill():
    """Runs inside the installation."""
    project = Project.objects.get()
    make_user(project, "annotator", "annotator")
    make_frames(project, 3)


def shapes_by_label():
    return [len(revision.shapes) for revision in Project.objects.get().revisions.order_by("pk")]


def test_a_server_restart(new_page, tmp_path):
    with Installation(tmp_path, env={"FISSURA_STARTER": "off"}) as site:
        site.call(f"{__name__}.fill")
        page = new_page(site.start().url)
        workspace = Workspace(page).open()
        page.get_by_label("Username").fill("annotator")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.locator("#neighbours button")).to_have_count(3)

        site.stop()
        workspace.drag((200, 20), (250, 60))
        workspace.press("Enter")
        workspace.says("Offline · 1 kept in this browser")
        site.start()
        workspace.says("Saved · 1 answer")
        assert site.call(f"{__name__}.shapes_by_label") == [1]
