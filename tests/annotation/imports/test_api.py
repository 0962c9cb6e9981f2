from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from annotation.imports.tidying import tidy
from fissura.accounts.projects import create_project
from fissura.jobs.running import run_job
from tests.annotation.imports.folders import jpeg, photos, problems, voc, write
from tests.support.factories import make_survey, make_user

API = "/api/projects/default/"


@pytest.fixture
def client(admin, client_for):
    return client_for(admin)


@pytest.fixture
def draft(client):
    return f"{API}imports/{client.post(f'{API}imports/', {'name': 'May'}).json()['id']}/"


def put(client, draft, path, data, size=None, offset=0):
    query = urlencode({"path": path, "size": size or len(data), "offset": offset})
    return client.put(f"{draft}files/?{query}", data, content_type="application/octet-stream")


def finish(client, draft, action="start/", **choices):
    run_job(client.post(draft + action, choices).json()["job"]["id"])
    return client.get(draft).json()


def test_upload_in_pieces_preview_import_and_undo(client, draft, project, tmp_path):
    image = jpeg()
    put(client, draft, "a/1.xml", voc("D00").encode())
    put(client, draft, "a/1.jpg", image[:500], len(image))
    assert "a/1.jpg is not complete" in finish(client, draft)["job"]["error"]
    assert {"path": "a/1.jpg", "size": len(image), "received": 500} in client.get(
        f"{draft}files/"
    ).json()
    assert put(client, draft, "a/1.jpg", image[600:], len(image), 600).status_code == 409
    for _ in range(2):  # as after a lost answer
        assert put(client, draft, "a/1.jpg", image[500:], len(image), 500).status_code == 200

    assert finish(client, draft, dry_run=True)["summary"]["classes_found"] == ["D00"]
    assert not project.frames.exists()
    done = finish(client, draft, class_map={"D00": "crack"})
    assert (done["state"], done["summary"]["frames_by_class"]) == ("done", {"crack": 1})
    assert project.frames.get(survey__name="May").open().read() == image
    assert not list((tmp_path / "files" / "uploads").glob("*/*"))
    assert client.post(f"{draft}start/").status_code == 409

    assert finish(client, draft, "undo/")["state"] == "undone"
    assert not project.frames.exists()


@pytest.mark.parametrize("path", ["../a.jpg", "/a.jpg", "C:\\a.jpg", ".", "ä" * 200])
def test_an_upload_stays_inside_its_folder(client, draft, path):
    assert put(client, draft, path, b"x").status_code == 400


def test_an_upload_past_the_limit_is_refused_at_its_first_piece(client, draft):
    assert put(client, draft, "a.zip", b"x", size=2**40).status_code == 400


def test_server_folders_are_reachable_only_under_the_roots(client, settings, tmp_path):
    root, private = write(tmp_path / "root", photos(1, "May/")), write(tmp_path / "b", photos(1))
    (root / "May" / "link").symlink_to(private)
    assert client.post(f"{API}imports/", {"folder": str(root)}).status_code == 400

    settings.IMPORT_ROOTS = [root]
    for folder in (private, root / ".." / "b", root / "May" / "link"):
        assert client.post(f"{API}imports/", {"folder": str(folder)}).status_code == 400
    made = client.post(f"{API}imports/", {"folder": str(root / "May")}).json()
    summary = finish(client, f"{API}imports/{made['id']}/")["summary"]
    assert (summary["frames_added"], list(problems(summary, "rejected"))) == (1, ["link"])


def test_only_the_projects_admins_import(draft, expert, client_for):
    stranger = make_user(create_project("Other"), "admin")
    assert client_for(expert).post(f"{draft}start/").status_code == 403
    assert client_for(stranger).get(draft.replace("default", "other")).status_code == 404


def test_abandoned_uploads_are_cleared_away(client, draft, project, tmp_path):
    put(client, draft, "a.jpg", b"x")
    tidy()
    assert project.imports.update(created_at=timezone.now() - timedelta(days=8)) == 1
    tidy()
    assert not project.imports.exists()
    assert not list((tmp_path / "files" / "uploads").glob("*/*"))


def test_survey_settings_are_checked(client, project):
    url = f"{API}surveys/{make_survey(project).pk}/"
    make_survey(project, "Autumn")
    for bad in ({"lane_left": 0.2}, {"roi": [[0, 0], [2, 0], [1, 1]]}, {"name": "Autumn"}):
        assert client.patch(url, bad).status_code == 400
    assert client.patch(url, {"lane_left": 0.1, "lane_right": 0.9}).json()["lane_right"] == 0.9
