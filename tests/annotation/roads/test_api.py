from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from PIL import Image

from fissura.accounts.projects import create_project
from tests.support.factories import label, make_frames, make_user

API = "/api/projects/default/"


def test_frames_are_filtered_and_paged_by_cursor(project, annotator, client_for):
    frames = make_frames(project, 5)
    label(frames[0], annotator)
    client = client_for(annotator)
    first = client.get(f"{API}frames/?state=unlabelled&limit=3").json()
    second = client.get(first["next"]).json()
    ids = [frame["id"] for frame in first["results"] + second["results"]]
    assert ids == [frame.pk for frame in frames[1:]]
    assert second["next"] is None


@pytest.mark.parametrize(
    ("query", "size"), [("", (320, 192)), ("?size=80", (80, 48)), ("?crop=300,0,400,50", (20, 50))]
)
def test_an_image_comes_whole_reduced_or_cropped(project, annotator, client_for, query, size):
    [frame] = make_frames(project, 1)
    url = f"{API}frames/{frame.pk}/image/{query}"
    response = client_for(annotator).get(url, HTTP_ACCEPT="image/jpeg")
    assert Image.open(BytesIO(response.getvalue())).size == size
    assert "private" in response["Cache-Control"]


def test_a_missing_image_is_named(project, annotator, client_for):
    [frame] = make_frames(project, 1)
    default_storage.delete(frame.file)
    error = client_for(annotator).get(f"{API}frames/{frame.pk}/image/").json()["error"]
    assert error["code"] == "image_missing"
    assert frame.path in error["message"]


def test_another_projects_image_is_not_found_by_either_path(project, client_for):
    [frame] = make_frames(project, 1)
    outsider = client_for(make_user(create_project("Other"), "admin"))
    for slug in ("default", "other"):
        assert outsider.get(f"/api/projects/{slug}/frames/{frame.pk}/image/").status_code == 404


def test_a_browser_keeps_an_image_unasked_only_if_its_address_names_the_content(
    project, annotator, client_for
):
    [frame] = make_frames(project, 1)
    client, url = client_for(annotator), f"{API}frames/{frame.pk}/image/"
    plain = client.get(url)
    assert plain["Cache-Control"] == "private, no-cache"
    assert client.get(url, HTTP_IF_NONE_MATCH=plain["ETag"]).status_code == 304
    assert "immutable" in client.get(f"{url}?v={frame.sha256[:12]}")["Cache-Control"]


@pytest.mark.parametrize("number", [10**30, -(10**30), 1.5])
def test_an_impossible_id_is_refused(annotator, client_for, number):
    assert client_for(annotator).get(f"{API}frames/?survey={number}").status_code == 400
