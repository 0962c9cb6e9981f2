from tests.support.factories import PASSWORD


def test_a_token_is_shown_once_and_works_until_revoked(annotator, client_for, client):
    browser = client_for(annotator)
    created = browser.post("/account/", {"form": "token", "name": "CI"}, format="multipart")
    secret = created.context["secret"]
    assert secret not in browser.get("/account/").text

    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/projects/", headers=headers).json()["results"][0]["slug"] == "default"
    browser.post(f"/account/tokens/{annotator.api_tokens.get().pk}/revoke/")
    refused = client.get("/api/projects/", headers=headers)
    assert (refused.status_code, refused.json()["error"]["code"]) == (401, "authentication_failed")


def test_changing_the_password_ends_other_logins(annotator, client_for):
    here, elsewhere = client_for(annotator), client_for(annotator)
    new = "another long password"
    form = {"form": "password", "old_password": PASSWORD, "new_password1": new}
    here.post("/account/", form | {"new_password2": new}, format="multipart")
    assert [c.get("/account/").status_code for c in (here, elsewhere)] == [200, 302]
