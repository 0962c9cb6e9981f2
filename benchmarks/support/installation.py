"""A scratch installation of Fissura, driven from outside as an operator would drive it."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urljoin

import psutil
import requests

from benchmarks.support.services import Postgres, Redis, free_port, wait_until

CHECKOUT = Path(__file__).parents[2]
PASSWORD = "a long test password"


class Account(NamedTuple):
    username: str
    password: str
    token: str


class Installation:
    """Embedded by default; on PostgreSQL and Redis if given. Leaving `with` stops it."""

    def __init__(
        self,
        folder: Path,
        postgres: Postgres | None = None,
        redis: Redis | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data, self.log_file = folder, folder / "data", folder / "serve.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.server: subprocess.Popen[bytes] | None = None
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("FISSURA_", "DJANGO_", "AWS_", "CELERY_", "PYTHONDONTWRITE"))
        }
        self.env = inherited | {
            "PYTHONPATH": os.pathsep.join([str(CHECKOUT), str(CHECKOUT / "platform")]),
            "FISSURA_DATA": str(self.data),
            "DATABASE_URL": postgres.new_database() if postgres else "",
            "REDIS_URL": redis.url if redis else "",
            **(env or {}),
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def run(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run a `fissura` command to its end."""
        return self.python("-m", "fissura", *arguments, check=check)

    def json(self, *arguments: object) -> Any:
        return json.loads(self.run(*arguments, "--json").stdout)

    def call(self, function: str, *arguments: Any) -> Any:
        """Call a function, named by its dotted path, inside the installation. JSON in and out."""
        done = self.python("-m", "benchmarks.support.inside", function, json.dumps(arguments))
        return json.loads(done.stdout.splitlines()[-1])

    def create_users(self, roles: Mapping[str, str], project: str = "default") -> list[Account]:
        """From usernames to "annotator", "expert", "admin" or "superuser"."""
        tokens = self.call("benchmarks.support.inside.create_users", roles, project, PASSWORD)
        return [Account(name, PASSWORD, token) for name, token in zip(roles, tokens, strict=True)]

    def api(self, account: Account, project: str = "default") -> "Api":
        return Api(f"{self.url}/api/projects/{project}/", account.token)

    def spawn(self, *arguments: object) -> subprocess.Popen[bytes]:
        """Start a `fissura` command that writes to the log. The caller ends it."""
        command = [sys.executable, "-m", "fissura", *map(str, arguments)]
        with self.log_file.open("ab") as log:
            return subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log, process_group=0
            )

    def start(self) -> Self:
        """Run `fissura serve`, and return once its pages answer."""
        server = self.server = self.spawn("serve", "--port", self.port)
        wait_until(lambda: server.poll() is not None or self.answers(), "the server to start")
        if server.poll() is not None:
            raise RuntimeError(f"fissura serve ended at once:\n{self.log}")
        return self

    def stop(self) -> None:
        if self.server is not None:
            self.server.send_signal(signal.SIGINT)
            self.server.wait(60)
            self.server = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def answers(self) -> bool:
        try:
            return requests.get(f"{self.url}/health/ready/", timeout=5).ok
        except requests.RequestException:
            return False

    def process(self, service: str) -> psutil.Process:
        """The current process of "web", "general", "model" or "beat"."""
        assert self.server is not None
        supervisor = psutil.Process(self.server.pid)

        def find() -> psutil.Process | None:
            for child in supervisor.children():
                with suppress(psutil.NoSuchProcess):
                    if service in child.cmdline():
                        return child
            return None

        return wait_until(find, f"the {service} process")

    @property
    def log(self) -> str:
        return self.log_file.read_text(errors="replace")

    def python(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        if check and done.returncode:
            raise RuntimeError(f"{command[2:]} failed:\n{done.stdout}{done.stderr}")
        return done


class Api(requests.Session):
    """A session with a token, whose addresses are relative to one project's API."""

    def __init__(self, base: str, token: str) -> None:
        super().__init__()
        self.base = base
        self.headers["Authorization"] = f"Bearer {token}"
        self.trust_env = False  # looking for proxies costs more than a request on loopback

    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> requests.Response:
        kwargs.setdefault("timeout", 120)
        return super().request(method, urljoin(self.base, url), *args, **kwargs)
