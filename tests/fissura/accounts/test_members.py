from django.test import Client

from fissura.accounts.projects import create_project
from tests.support.factories import PASSWORD, make_user

PEOPLE = "/p/default/people/"


def post(client, url, **data):
    return client.post(url, data, format="multipart", follow=True, HTTP_REFERER=PEOPLE)


def test_a_new_person_chooses_a_password_through_a_link_that_works_once(admin, client_for):
    link = post(client_for(admin), PEOPLE, username="new", role="expert").context["link"]
    browser = Client()
    form_url = browser.get(link).url
    browser.post(form_url, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert browser.get("/api/projects/default/members/").json()["results"][-1]["role"] == "expert"
    assert "expired" in Client().get(link, follow=True).text


def test_adding_an_existing_account_gives_no_link_to_it(project, admin, client_for):
    other = make_user(create_project("Other"), "admin", "Other.Admin")
    response = post(client_for(admin), PEOPLE, username="other.admin", role="annotator")
    assert "/password/" not in response.text
    assert project.memberships.get(user=other).role == "annotator"


def test_an_account_whose_link_another_admin_holds_cannot_be_added(project, admin, client_for):
    other_admin = make_user(create_project("Other"), "admin")
    post(client_for(other_admin), "/p/other/people/", username="new", role="annotator")
    response = post(client_for(admin), PEOPLE, username="new", role="admin")
    assert "must choose a password first" in response.text
    assert project.memberships.count() == 1


def test_a_role_change_or_removal_takes_effect_at_once(project, admin, expert, client_for):
    url = f"{PEOPLE}{expert.memberships.get().pk}/"
    affected = client_for(expert)
    post(client_for(admin), url, role="annotator")
    assert affected.get("/api/projects/default/jobs/").status_code == 403
    post(client_for(admin), url, remove="")
    assert affected.get("/api/projects/default/frames/").status_code == 404


def test_the_last_admin_stays(admin, client_for):
    url = f"{PEOPLE}{admin.memberships.get().pk}/"
    for change in ({"role": "expert"}, {"remove": ""}):
        assert "at least one admin" in post(client_for(admin), url, **change).text
    assert admin.memberships.get().role == "admin"
