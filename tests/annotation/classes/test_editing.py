from io import BytesIO

import pytest
from PIL import Image

from fissura.accounts.projects import create_project
from tests.support.factories import class_id, noise_jpeg

API = "/api/projects/default/classes/"


@pytest.fixture
def client(admin, client_for):
    return client_for(admin)


def test_a_renamed_and_archived_class_keeps_its_id(project, client):
    crack = class_id(project)
    client.patch(f"{API}{crack}/", {"name": "Riss", "archived": True})
    first = client.get(API).json()[0]
    assert (first["id"], first["name"], first["archived"]) == (crack, "Riss", True)


def test_names_clash_whatever_their_spelling(client):
    refused = client.post(API, {"name": "Inlaid_Patch"})
    assert "already a class named “inlaid patch”" in refused.json()["error"]["message"]


def test_parents_cannot_form_a_circle_or_leave_the_project(project, client):
    crack = class_id(project)
    child = client.post(API, {"name": "alligator crack", "parent": crack}).json()
    assert child["parent"] == crack
    for parent in (crack, child["id"], class_id(create_project("Other"))):
        assert client.patch(f"{API}{crack}/", {"parent": parent}).status_code == 400


def test_one_class_stays_in_use(project, client):
    codes = [
        client.patch(f"{API}{found.pk}/", {"archived": True}).status_code
        for found in project.classes.all()
    ]
    assert codes == [200] * 5 + [400]


def test_the_form_keeps_what_was_typed_when_it_refuses(client):
    form = {"name": "CRACK", "colour": "#112233", "guidance": "A long text."}
    page = client.post("/p/default/classes/new/", form, format="multipart").text
    assert "already a class" in page
    assert "A long text." in page


def test_annotators_get_example_pictures(project, client, annotator, client_for):
    url = f"/p/default/classes/{class_id(project)}/examples/"
    for content in (noise_jpeg((1920, 1080)), b"not a picture"):
        client.post(url, {"picture": BytesIO(content), "caption": "Sealed"}, format="multipart")
    reader = client_for(annotator)
    [example] = reader.get(API).json()[0]["examples"]
    assert Image.open(BytesIO(reader.get(example["url"]).getvalue())).size == (960, 540)


def test_classes_without_examples_show_generated_ones_and_say_so(client):
    for found in client.get(API).json():
        assert found["examples"]
        for example in found["examples"]:
            assert example["caption"].startswith("Generated")
            assert client.get(example["url"])["Content-Type"] == "image/jpeg"
