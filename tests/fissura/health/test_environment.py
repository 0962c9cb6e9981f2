import pytest

from benchmarks.support.installation import Installation
from benchmarks.support.services import free_port
from fissura.errors import InputError
from fissura.health.environment import check_environment


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("FISSURA_URL", "https://roads.example.org:8443/", "roads.example.org"),
        ("FISSURA_URL", "http://[::1]:8000", "https://example.org/fissura"),
        ("DATABASE_URL", "postgresql:///fissura", "mysql://root:hunter2@db/fissura"),
        ("REDIS_URL", "rediss://:hunter2@cache/0", "cache:6379"),
        ("FISSURA_SECRET_KEY", "k" * 50, "hunter2"),
        ("FISSURA_TIME_ZONE", "Europe/Berlin", "Berlin"),
        ("FISSURA_TILE_URL", "https://{s}.example.org/{z}/{x}/{y}.png", "https://a; script-src */"),
        ("FISSURA_STARTER", "off", "of"),
        ("FISSURA_WEB_WORKERS", "4", "0"),
    ],
)
def test_a_wrong_variable_is_named_but_not_repeated(monkeypatch, name, good, bad):
    monkeypatch.setenv(name, good)
    check_environment()
    monkeypatch.setenv(name, bad)
    with pytest.raises(InputError, match=f"^{name} must be") as refusal:
        check_environment()
    assert "hunter2" not in str(refusal.value)


def test_a_database_that_does_not_answer_is_named(tmp_path):
    url = f"postgres://fissura:hunter2@127.0.0.1:{free_port()}/fissura"
    refused = Installation(tmp_path, env={"DATABASE_URL": url}).run("check", check=False)
    assert refused.stderr.startswith("Error: Cannot open the database. Check DATABASE_URL.")
    assert "hunter2" not in refused.stderr
