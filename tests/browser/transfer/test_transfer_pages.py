import zipfile

import pytest
from playwright.sync_api import expect

from fissura.jobs.models import Job
from fissura.jobs.running import run_job
from tests.annotation.imports.folders import jpeg, photos, run, voc, write
from tests.browser.accessibility import accessibility_violations


@pytest.fixture
def page(admin, page_for):
    return page_for(admin)


def work(page):
    """Do what a worker would, once the page shows that a job waits."""
    expect(page.get_by_text("Queued")).to_be_visible()
    run_job(Job.objects.filter(kind__in=["import", "undo import", "export"]).latest("pk").pk)


def drop(page, folder):
    """Drag a real folder onto the page, as from a file manager."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 700, "y": 200, "data": data})


def test_drop_a_folder_rename_a_class_import_and_undo(page, project, tmp_path):
    files = photos(3, "north/") | {"north/0.xml": voc("D00"), "<b>.jpg": "no image"}
    page.goto("/p/default/imports/")
    assert accessibility_violations(page) == []
    drop(page, write(tmp_path / "May", files))
    work(page)

    expect(page.get_by_text("3frames to add")).to_be_visible()
    expect(page.locator("#problems")).to_contain_text("<b>.jpg")
    assert accessibility_violations(page) == []
    page.get_by_label("D00").fill("crack")
    page.get_by_role("button", name="Import", exact=True).click()
    work(page)

    expect(page.locator(".facts")).to_contain_text("crack 1")
    assert project.frames.filter(survey__name="May", path__startswith="north/").count() == 3
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo").click()
    work(page)
    expect(page.get_by_text("This import was undone")).to_be_visible()
    assert not project.frames.exists()


def test_a_broken_upload_carries_on_where_it_stopped(page, project, tmp_path):
    large = write(tmp_path, {"large.jpg": jpeg() + bytes(9 * 2**20)}) / "large.jpg"
    page.goto("/p/default/imports/")
    page.route("**/files/?*offset=8388608", lambda route: route.fulfill(status=403))
    page.locator("#files-input").set_input_files(large)
    expect(page.get_by_role("alert")).to_contain_text("The upload has stopped")

    page.unroute_all()
    page.reload()
    sent = []
    page.on("request", lambda request: request.method == "PUT" and sent.append(request.url))
    page.locator("#files-input").set_input_files(large)
    work(page)
    expect(page.get_by_text("1frame to add")).to_be_visible()
    assert [url.rpartition("=")[2] for url in sent] == ["8388608"]
    assert project.imports.count() == 1


def test_a_folder_on_the_server_with_a_doubtful_manifest(page, settings, tmp_path):
    folder = write(tmp_path / "May", photos(1) | {"manifest.csv": "file;station\n0.jpg;1.234"})
    settings.IMPORT_ROOTS = [tmp_path]
    page.goto("/p/default/imports/")
    page.get_by_label("Or a folder on the server").fill(str(folder))
    page.get_by_role("button", name="Preview").click()
    work(page)
    expect(page.get_by_role("alert")).to_contain_text("manifest.csv, row 2")


def test_survey_settings_and_an_export(page, project, tmp_path):
    run(project, write(tmp_path / "May", photos(2) | {"0.xml": voc()}))
    page.goto("/p/default/imports/")
    page.get_by_role("link", name="May").last.click()
    page.get_by_label("Millimetres per pixel").fill("1.2")
    size = page.locator("#region image").bounding_box()
    for x, y in [(0.25, 0.5), (0.75, 0.5), (0.5, 0.995)]:
        page.mouse.click(size["x"] + x * size["width"], size["y"] + y * size["height"])
    assert accessibility_violations(page) == []
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved the survey")).to_be_visible()
    survey = project.surveys.get()
    shares = [share for point in survey.roi for share in point]
    assert shares == pytest.approx([0.25, 0.5, 0.75, 0.5, 0.5, 1], abs=0.01)
    assert survey.mm_per_pixel == 1.2

    page.goto("/p/default/exports/")
    page.get_by_label("YOLO boxes").check()
    page.get_by_role("button", name="Export").click()
    work(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert "labels/0.txt" in zipfile.ZipFile(download.value.path()).namelist()
    assert accessibility_violations(page) == []
