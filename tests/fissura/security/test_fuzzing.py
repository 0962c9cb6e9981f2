"""A seeded schemathesis run on our own OpenAPI spec."""

import re

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from benchmarks.support.routes import routes
from fissura.accounts.tokens import issue_token
from tests.fissura.security.test_routes import Visitor, shape
from tests.support.factories import make_user

EXAMPLES = 8


@pytest.fixture
def application():
    """Django as WSGI, made to keep the test's transaction open as Django's test client does."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def operations(application):
    schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    schema.app = application
    schema.config.generation.update(with_security_parameters=False)  # we send a real token
    schema.config.analysis.constants.enabled = False  # it would only find Django's
    found = [result.ok() for result in schema.get_all_operations()]
    # A rollback does not bring back a file that a write deleted, so reads would find less to
    # read. What they make of a missing file is in test_lost_files.py.
    return sorted(found, key=lambda each: each.method.upper() != "GET")


def cases_of(operation, objects):
    """Most name objects that exist, or they would all end at a 404."""
    (route,) = (route for route in routes() if shape(route.path) == shape(operation.path))
    theirs, ours = (re.findall(r"{(\w+)}", path) for path in (operation.path, route.path))
    real = {name: objects[found] for name, found in zip(theirs, ours, strict=True)}
    only_project = {name: value for name, value in real.items() if name == "project"}
    kinds = [(real, GenerationMode.POSITIVE), (only_project, GenerationMode.POSITIVE)]
    if operation.query or operation.body:
        kinds += [(real, GenerationMode.NEGATIVE)] * 2
    return st.one_of([operation.as_strategy(mode, path_parameters=path) for path, mode in kinds])


def answers_to(cases, send):
    """Each case with its status. Whatever it changes is undone."""
    answers = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(cases)
    def call(case):
        with transaction.atomic():
            answers.append((case, send(case)))
            transaction.set_rollback(True)

    call()
    return answers


def test_no_request_is_answered_with_a_server_error(application, operations, objects, admin):
    headers = {"Authorization": f"Bearer {issue_token(admin, 'fuzzer')}"}
    crashes = []

    def send(case):
        response = case.call(app=application, headers=headers)
        if response.status_code >= 500:
            crashes.append(f"{case.method} {response.request.url} {case.body!r}"[:500])
        return response.status_code

    answers = [each for found in operations for each in answers_to(cases_of(found, objects), send)]
    accepted = [case for case, status in answers if status < 300]
    assert len({case.operation.label for case in accepted}) > len(operations) / 2

    # Odd values that were let in now stay, and every page and endpoint must bear them.
    for case in accepted:
        if case.method.upper() not in ("GET", "DELETE"):
            send(case)
    reader = Visitor(make_user(is_superuser=True), objects)
    crashes += [route.path for route in routes() if reader.ask("GET", route).status_code >= 500]
    assert not crashes, "\n".join(crashes)
