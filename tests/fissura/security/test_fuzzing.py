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
from tests.fissura.security.test_routes import shape

EXAMPLES = 8


@pytest.fixture
def application():
    """Django as WSGI, made to keep the test's transaction open as Django's test client does."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_parameters(operation, objects):
    """Most requests name objects that exist, or they would all end at a 404."""
    (route,) = (route for route in routes() if shape(route.path) == shape(operation.path))
    theirs, ours = (re.findall(r"{(\w+)}", path) for path in (operation.path, route.path))
    return {name: objects[found] for name, found in zip(theirs, ours, strict=True)}


def statuses_of(operation, application, objects, token):
    real, statuses = real_parameters(operation, objects), {}
    modes = st.sampled_from([GenerationMode.POSITIVE, GenerationMode.NEGATIVE])
    cases = modes.flatmap(lambda mode: operation.as_strategy(generation_mode=mode))

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(cases, st.integers(0, 3))
    def call(case, die):
        kept = {"project": objects["project"]} if die == 3 and "project" in real else real
        case.path_parameters = (case.path_parameters or {}) | kept
        with transaction.atomic():
            response = case.call(app=application, headers={"Authorization": f"Bearer {token}"})
            transaction.set_rollback(True)
        statuses[response.status_code] = f"{response.request.url} {case.body!r}"[:500]

    call()
    return statuses


def test_no_request_is_answered_with_a_server_error(application, objects, admin):
    schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    schema.app = application
    token = issue_token(admin, "fuzzer")
    operations = [result.ok() for result in schema.get_all_operations()]
    operations.sort(key=lambda each: each.method.upper() != "GET")  # writes may delete files
    answers = {
        operation.label: statuses_of(operation, application, objects, token)
        for operation in operations
    }
    crashes = [f"{label}: {seen[500]}" for label, seen in answers.items() if 500 in seen]
    assert not crashes, "\n".join(crashes)
    assert sum(min(seen) < 300 for seen in answers.values()) > len(answers) / 2
