"""Rows whose stored file is gone or damaged, as after a disk fault or a partial restore."""

from pathlib import Path

import pytest

from tests.fissura.security.test_routes import Visitor, requests
from tests.support.factories import make_user


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"damaged")])
def test_no_route_answers_with_a_server_error(objects, settings, harm):
    for path in filter(Path.is_file, list(settings.MEDIA_ROOT.rglob("*"))):
        harm(path)
    visitor = Visitor(make_user(is_superuser=True), objects)
    crashes = [
        f"{method} {route.path}"
        for route, method, _ in requests()
        if visitor.ask(method, route).status_code >= 500
    ]
    assert not crashes, "\n".join(crashes)
