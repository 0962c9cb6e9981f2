import pytest


@pytest.mark.parametrize(
    ("method", "url", "status", "code"),
    [
        ("get", "/api/nothing/", 404, "not_found"),
        ("get", "/api/projects/default/frames/999/", 404, "not_found"),
        ("get", "/api/projects/default/frames/?state=odd", 400, "invalid"),
        ("post", "/api/projects/default/classes/", 400, "invalid"),
        ("delete", "/api/projects/default/classes/", 405, "method_not_allowed"),
    ],
)
def test_api_errors_have_one_shape(admin, client_for, method, url, status, code):
    response = getattr(client_for(admin), method)(url)
    error = response.json()["error"]
    assert (response.status_code, error["code"]) == (status, code)
    assert error.keys() == {"code", "message", "fields"}
    assert error["message"]


def test_a_refused_page_names_the_role_that_it_needs(annotator, client_for):
    response = client_for(annotator).get("/p/default/jobs/")
    assert response.status_code == 403
    assert "needs the admin role" in response.text
