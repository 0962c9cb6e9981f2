import pytest

from fissura.accounts.models import Project
from fissura.accounts.projects import create_project, find_project
from fissura.errors import InputError
from tests.support.factories import make_user


@pytest.fixture
def root(project):
    return make_user(is_superuser=True)


def test_a_new_project_has_the_default_classes_and_keeps_its_address(root, client_for):
    client = client_for(root)
    client.post("/projects/new/", {"name": "Straßen Süd"}, format="multipart")
    project = Project.objects.get(name="Straßen Süd")
    client.post(f"/projects/{project.pk}/rename/", {"name": "South"}, format="multipart")
    assert find_project("south").slug == project.slug
    assert project.classes.count() == 6


def test_names_without_latin_letters_get_distinct_addresses(project):
    assert [create_project(name).slug for name in ("道路", "橋")] == ["project", "project-2"]


def test_a_taken_name_is_refused(project):
    with pytest.raises(InputError, match="already exists"):
        create_project("DEFAULT")


def test_an_unknown_project_is_answered_with_the_known_ones(project):
    with pytest.raises(InputError, match="The projects are: default"):
        find_project("nowhere")


def test_an_admin_can_deactivate_others_but_not_themselves(root, annotator, client_for):
    for person in (root, annotator):
        client_for(root).post(f"/users/{person.pk}/", {"first_name": "A"}, format="multipart")
        person.refresh_from_db()
    assert (root.is_active, root.is_superuser, annotator.is_active) == (True, True, False)
