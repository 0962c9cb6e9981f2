"""compose.yaml, and its very commands as processes that share only database, Redis and S3."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack

import boto3
import pytest
import requests
from moto.server import ThreadedMotoServer

from benchmarks.support.installation import CHECKOUT, Installation
from benchmarks.support.services import free_port, wait_until
from tests.fissura.jobs.gates import WITH_SAMPLE_JOBS, GatedJob
from tests.support.factories import noise_jpeg
from tests.support.needs import need

PASSWORDS = "POSTGRES_PASSWORD=one\nREDIS_PASSWORD=two\n"
OUR_SERVICES = ["web", "general", "model", "beat"]


def compose_config(folder, dotenv):
    def works(command):
        return shutil.which(command[0]) and not run([*command, "version"]).returncode

    def run(command):
        env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)

    compose = next(filter(works, [["docker", "compose"], ["docker-compose"]]), None)
    need(compose, "Docker Compose")
    shutil.copy(CHECKOUT / "compose.yaml", folder)
    (folder / ".env").write_text(dotenv)
    return run([*compose, "--profile", "gpu", "config", "--format", "json"])


@pytest.fixture
def services(tmp_path):
    config = compose_config(tmp_path, PASSWORDS)
    assert config.returncode == 0, config.stderr
    return json.loads(config.stdout)["services"]


@pytest.fixture
def bucket():
    """The variables that point Fissura at a bucket on a local S3 server."""
    port = free_port()
    server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    server.start()
    endpoint = f"http://127.0.0.1:{port}"
    keys = {"aws_access_key_id": "dummy", "aws_secret_access_key": "dummy"}
    client = boto3.client("s3", "us-east-1", endpoint_url=endpoint, **keys)
    client.create_bucket(Bucket="roads")
    yield {
        **{name.upper(): value for name, value in keys.items()},
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "FISSURA_S3_ENDPOINT": endpoint,
        "FISSURA_S3_BUCKET": "roads",
    }
    server.stop()


@pytest.fixture(autouse=True)
def no_instance_metadata(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")


def test_compose_has_no_built_in_passwords(tmp_path):
    refused = compose_config(tmp_path, "")
    assert refused.returncode != 0
    assert "_PASSWORD" in refused.stderr


def test_every_service_is_watched_and_only_the_web_is_published(services):
    assert all("healthcheck" in service for service in services.values())
    ports = [port for service in services.values() for port in service.get("ports", [])]
    assert [(port["host_ip"], port["target"]) for port in ports] == [("127.0.0.1", 8000)]
    assert services["model-gpu"]["command"] == services["model"]["command"]


@pytest.fixture
def fleet(services, postgres, redis, bucket, tmp_path):
    """One `Installation` for each service, each with a data folder of its own."""
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    machines = {}
    with ExitStack() as stack:
        for name in OUR_SERVICES:
            env = services[name]["environment"] | shared | bucket | WITH_SAMPLE_JOBS
            machine = machines[name] = stack.enter_context(Installation(tmp_path / name, env=env))
            program, *arguments = services[name]["command"]
            assert program == "fissura"
            # All at once on an empty database, and on loopback whatever the container would use.
            machine.server = machine.spawn(*arguments, "--host=127.0.0.1", "--port", machine.port)
        wait_until(machines["web"].answers, "the web service")
        yield machines


def test_a_fleet_scores_through_s3_and_outlasts_its_broker(fleet, services, redis, tmp_path):
    web, model = fleet["web"], fleet["model"]
    (admin,) = web.create_users({"admin": "admin"})
    (photos := tmp_path / "photos").mkdir()
    (photos / "a.jpg").write_bytes(noise_jpeg())
    fleet["general"].run("import", photos)

    api = web.api(admin)
    (frame,) = api.get("frames/").json()["results"]
    assert api.get(f"frames/{frame['id']}/image/").content == noise_jpeg()
    wait_until(lambda: '"Job 2 is done."' in model.log, "the model worker to score the frame")
    assert model.json("check") == {"files": 3, "problems": []}  # image, model and map
    assert not any((machine.data / "files").exists() for machine in fleet.values())

    health_check = services["model"]["healthcheck"]["test"][2:]
    assert model.python(*health_check, check=False).returncode == 0
    redis.stop()
    assert "REDIS_URL" in model.python(*health_check, check=False).stderr
    ready = requests.get(f"{web.url}/health/ready/")
    assert ready.json() == {"ready": True, "database": True, "broker": False}
    job = GatedJob(web, admin, on_model_queue=True)
    redis.start()
    job.wait_for_start(1)

    for machine in (fleet["beat"], model):
        machine.server.terminate()
        assert machine.server.wait(60) == 0
    job.wait_for("queued")
    events = [json.loads(line) for line in model.log.splitlines() if line.startswith("{")]
    assert {"job": job.id, "kind": "gated-model"}.items() <= events[-1].items()
