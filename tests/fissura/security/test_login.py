import pytest
from django.conf import settings
from django.test import Client
from rest_framework.test import APIClient

from fissura.accounts.tokens import issue_token
from tests.support.factories import PASSWORD


def gets_in(username, password=PASSWORD, **request):
    client = Client()
    client.post("/login/", {"username": username, "password": password}, **request)
    return "_auth_user_id" in client.session


def guess_until_locked(username, request_for=lambda attempt: {}):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        assert not gets_in(username, "wrong", **request_for(attempt))


def forwarded(addresses):
    return {"headers": {"X-Forwarded-For": addresses}}


def test_guessing_locks_one_name_at_one_address(annotator, expert):
    guess_until_locked("annotator")
    assert not gets_in("annotator")
    assert not gets_in(" ａnnotator ")  # the same name, once the form has tidied it
    assert gets_in("expert")
    assert gets_in("annotator", REMOTE_ADDR="192.0.2.7")


def test_without_a_proxy_a_forwarded_address_is_not_believed(annotator):
    guess_until_locked("annotator", lambda attempt: forwarded(f"192.0.2.{attempt}"))
    assert not gets_in("annotator", **forwarded("192.0.2.99"))


def test_behind_a_proxy_only_the_address_that_it_added_counts(annotator, settings):
    settings.PROXY_COUNT = 1
    guess_until_locked("annotator", lambda attempt: forwarded(f"198.51.100.{attempt}, 192.0.2.1"))
    assert not gets_in("annotator", **forwarded("192.0.2.1"))
    assert gets_in("annotator", **forwarded("192.0.2.2"))
    assert gets_in("annotator", **forwarded("not an address"))


@pytest.mark.parametrize("username", ["a\0b", "x" * 5000, "' OR 1=1 --"])
def test_odd_names_are_just_wrong_names(db, username):
    assert not gets_in(username, headers={"User-Agent": "y" * 5000})


def test_login_leads_to_no_other_site(annotator, client):
    form = {"username": "annotator", "password": PASSWORD, "next": "https://example.org/"}
    assert client.post("/login/", form).url == "/"


def test_a_deactivated_user_is_out_at_once(annotator, client_for):
    browser = client_for(annotator)
    script = APIClient(headers={"Authorization": f"Bearer {issue_token(annotator, 'script')}"})

    def statuses():
        api = "/api/projects/default/frames/"
        answers = browser.get("/account/"), browser.get(api), script.get(api)
        return [answer.status_code for answer in answers]

    assert statuses() == [200, 200, 200]
    annotator.is_active = False
    annotator.save()
    assert statuses() == [302, 401, 401]
    assert not gets_in("annotator")


def test_what_is_stored_of_a_token_does_not_open_the_door(annotator):
    secret = issue_token(annotator, "script")
    stored = annotator.api_tokens.values().get()
    assert secret.removeprefix("fis_") not in str(stored)
    script = APIClient(headers={"Authorization": f"Bearer {stored['digest']}"})
    assert script.get("/api/projects/").status_code == 401
