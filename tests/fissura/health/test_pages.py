import pytest
from django.db import OperationalError, connection


@pytest.fixture
def browser_without_database(annotator, client_for):
    def refuse(execute, sql, params, many, context):
        raise OperationalError("connection to 10.0.0.5 refused")

    browser = client_for(annotator)
    browser.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        yield browser


def test_without_its_database_the_server_is_live_but_not_ready(browser_without_database, client):
    assert client.get("/health/live/").status_code == 200
    ready = client.get("/health/ready/")
    assert ready.status_code == 503
    assert ready.json() == {"ready": False, "database": False, "broker": True}


@pytest.mark.parametrize("path", ["/account/", "/api/projects/"])
def test_people_are_told_of_a_passing_fault(browser_without_database, path):
    answer = browser_without_database.get(path)
    assert answer.status_code == 503
    assert "The database is not available." in answer.text
    assert "10.0.0.5" not in answer.text
