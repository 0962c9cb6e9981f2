"""What the settings make of the environment, seen in a process of their own."""

import json
import re

import pytest

from benchmarks.support.installation import CHECKOUT, Installation

BEHIND_TLS = {
    "FISSURA_URL": "https://roads.example.org",
    "FISSURA_TILE_URL": "https://{s}.tiles.example.org/{z}/{x}/{y}.png?key=1",
}
ASK = """
import json, sys
from fissura.wsgi import application
from django.test import Client

def ask(path, host="roads.example.org", **headers):
    answer = Client().get(path, headers={"Host": host, **headers})
    return answer.status_code, dict(answer.headers)

proxied = {"X-Forwarded-Proto": "https"}
print(json.dumps({
    "proxied": ask("/account/", **proxied),
    "plain": ask("/account/"),
    "other host": ask("/account/", "example.net", **proxied),
    "health": ask("/health/live/", "127.0.0.1:8000"),
}))
"""


@pytest.fixture
def site(tmp_path):
    return Installation(tmp_path, env=BEHIND_TLS)


def test_djangos_deployment_check_is_clean_behind_tls(site):
    checked = site.python(CHECKOUT / "manage.py", "check", "--deploy", "--fail-level=WARNING")
    assert "no issues (0 silenced)" in checked.stdout


def test_an_https_address_turns_on_everything_that_tls_needs(site):
    answers = json.loads(site.python("-c", ASK).stdout)
    proxied, plain = answers["proxied"][1], answers["plain"][1]
    assert proxied["Location"].startswith("/login/")
    assert "max-age" in proxied["Strict-Transport-Security"]
    assert "https://*.tiles.example.org" in re.split("[ ;]", proxied["Content-Security-Policy"])
    assert plain["Location"] == "https://roads.example.org/account/"
    assert (answers["other host"][0], answers["health"][0]) == (400, 200)


def test_by_default_pages_may_load_nothing_from_elsewhere(db, client):
    policy = client.get("/login/").headers["Content-Security-Policy"]
    directives = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert sorted(directives.pop("img-src")) == ["'self'", "blob:", "data:"]
    assert directives["default-src"] == ["'self'"]
    assert all(sources in (["'self'"], ["'none'"]) for sources in directives.values())
