"""The four long-running processes. `fissura serve` and `fissura service` both start these."""

import gc
import os
from typing import Any

SERVICES = ("web", "general", "model", "beat")

GENERAL_THREADS = 8
WEB_THREADS = 8


def run_service(name: str, bind: str) -> None:
    """Become the service. Only `web` uses the address."""
    if name == "web":
        _run_web(bind)
        return
    os.nice(5)  # people at work come first
    if name == "beat":
        _run_beat()
    else:
        _run_worker(name)


def _run_beat() -> None:
    from fissura.bootstrap import start_django

    start_django()
    from fissura.jobs.beat import run_beat

    run_beat()


def _run_worker(name: str) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load every page's code
    from fissura.worker import app

    # Neither pool forks: CUDA would not survive it.
    pool = ["--pool=solo"] if name == "model" else ["--pool=threads", f"-c{GENERAL_THREADS}"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", f"--queues={name}", f"--hostname={name}@%h", *pool, *alone])


def _run_web(bind: str) -> None:
    from django.conf import settings
    from django.db import connection
    from django.urls import reverse
    from gunicorn.app.base import BaseApplication

    from fissura.bootstrap import set_up
    from fissura.wsgi import application

    reverse("login")  # loads every page's code once, before the workers are forked
    set_up()  # waits for whoever is migrating
    connection.close()
    gc.freeze()  # collections then pass over all that, which keeps their pauses short
    workers = os.environ.get("FISSURA_WEB_WORKERS") or min(max(os.cpu_count() or 2, 2), 4)
    options = {
        "bind": bind,
        "workers": int(workers),
        "worker_class": "gthread",
        "threads": WEB_THREADS,
        "timeout": 120,
        "graceful_timeout": 3,
        "control_socket_disable": True,
        "logconfig_dict": settings.LOGGING,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return application

    Server().run()
