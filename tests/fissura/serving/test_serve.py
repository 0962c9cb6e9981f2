"""`fissura serve` on the embedded default, with its real processes."""

import re
import socket

import psutil
import pytest
import requests

from benchmarks.support.installation import Installation
from benchmarks.support.services import is_listening, wait_until
from fissura.serving.services import SERVICES
from tests.fissura.jobs.gates import WITH_SAMPLE_JOBS, GatedJob


@pytest.fixture
def site(tmp_path):
    with Installation(tmp_path, env=WITH_SAMPLE_JOBS) as site:
        yield site


def all_processes(site):
    for service in SERVICES:
        site.process(service)
    return psutil.Process(site.server.pid).children(recursive=True)


def any_alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return any(map(is_alive, processes))


def test_first_start_to_ctrl_c_and_on_to_a_killed_supervisor(site):
    site.start()
    link = wait_until(lambda: re.search(rf"{site.url}/setup/\S+", site.log), "the link")[0]
    assert requests.get(link).ok
    listening = psutil.Process(site.server.pid).net_connections()
    assert [found.laddr.ip for found in listening] == ["127.0.0.1"]
    assert "already running" in site.run("serve", "--port", 0, check=False).stderr

    (owner,) = site.create_users({"owner": "superuser"})
    job = GatedJob(site, owner, on_model_queue=True, messages=3)
    job.wait_for_start(1)
    processes = all_processes(site)
    site.stop()
    assert not any_alive(processes)
    assert "Traceback" not in site.log

    site.start()
    assert site.log.count("/setup/") == 1
    assert job.finish()["result"] == {"attempt": 2}
    assert "lost its worker" not in site.log

    processes = all_processes(site)
    site.server.kill()
    wait_until(lambda: not any_alive(processes), "every process to end")
    assert not is_listening(site.port)


def test_work_goes_on_after_every_process_was_killed(site):
    (admin,) = site.create_users({"admin": "admin"})
    site.start()
    job = GatedJob(site, admin, messages=0)
    job.wait_for_start(1)
    processes = all_processes(site)
    for service in SERVICES:
        site.process(service).kill()
    job.wait_for_start(2)
    assert job.finish()["result"] == {"attempt": 2}
    assert not any_alive(processes)


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = site.run("serve", "--port", port, check=False)
    assert refused.returncode == 1
    assert refused.stderr == f"Error: Port {port} is in use. Choose another with --port.\n"
