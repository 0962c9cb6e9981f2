import shutil

import environ
import pytest
from django.db import connections
from hypothesis import settings as hypothesis_settings
from rest_framework.test import APIClient

from benchmarks.support.data import ROAD_DATA
from benchmarks.support.services import Postgres, Redis, postgres_programs
from fissura.accounts.projects import create_project
from tests.support.factories import make_user
from tests.support.needs import need

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="run only the database tests, on PostgreSQL"
    )


def pytest_collection_modifyitems(config, items):
    def is_database_test(item):
        uses_database = "db" in item.fixturenames or item.get_closest_marker("django_db")
        return uses_database and "browser" not in item.fixturenames

    if config.getoption("postgres"):
        items[:] = filter(is_database_test, items)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if request.config.getoption("postgres"):
        url = request.getfixturevalue("postgres").url()
        database = connections.settings["default"]
        database.update(environ.Env.db_url_config(url), OPTIONS={})
        database["TEST"]["NAME"] = None
        del connections["default"]


@pytest.fixture(scope="session")
def road_data():
    """The folder of real labelled roads."""
    need(ROAD_DATA.is_dir(), f"real road data in {ROAD_DATA} (or FISSURA_ROAD_DATA)")
    return ROAD_DATA


@pytest.fixture(scope="session")
def postgres():
    need(postgres_programs(), "PostgreSQL's server programs")
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture
def redis():
    need(shutil.which("redis-server"), "redis-server")
    with Redis() as server:
        yield server


@pytest.fixture
def project(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    return create_project("Default")


@pytest.fixture
def annotator(project):
    return make_user(project, "annotator", "annotator")


@pytest.fixture
def expert(project):
    return make_user(project, "expert", "expert")


@pytest.fixture
def admin(project):
    return make_user(project, "admin", "admin")


@pytest.fixture
def client_for():
    """A logged-in client for pages and API. Bodies go as JSON, or as a form with `format`."""

    def log_in(user):
        client = APIClient()
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return log_in
