import signal
import socket
import time
from collections.abc import Callable
from typing import NamedTuple

from fissura.bootstrap import set_up
from fissura.serving.exclusive import sole_use_of_data_folder
from fissura.serving.listening import adopt_address, listen
from fissura.serving.services import SERVICES
from fissura.serving.supervisor import Supervised, stop_all


class Links(NamedTuple):
    url: str
    first_admin_url: str | None


def serve(host: str, port: int, project: str | None, announce: Callable[[Links], None]) -> None:
    """Run every service until Ctrl-C. Call it before anything else has started Django."""
    with sole_use_of_data_folder(), listen(host, port) as listener:
        adopt_address(listener, host)
        links = prepare(project)
        _discard_old_messages()
        _supervise(listener, lambda: announce(links))


def prepare(project: str | None = None) -> Links:
    set_up()
    from django.conf import settings
    from django.db import connection
    from django.urls import reverse

    from fissura.accounts import links
    from fissura.accounts.projects import find_project
    from fissura.health.startup import check_before_serving

    check_before_serving()
    path = reverse("project", args=[find_project(project).slug]) if project else "/"
    first_admin = links.first_admin_path() if links.needs_first_admin() else None
    connection.close()
    return Links(settings.PUBLIC_URL + path, first_admin and settings.PUBLIC_URL + first_admin)


def _discard_old_messages() -> None:
    """The broker's file need not survive a power cut: jobs are rows, and are sent again."""
    from django.conf import settings

    for file in settings.DATA_FOLDER.glob(f"{settings.BROKER_FILE.name}*"):
        file.unlink()


def _supervise(listener: socket.socket, announce: Callable[[], None]) -> None:
    received: list[int] = []
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if ending != signal.SIGHUP or signal.getsignal(ending) != signal.SIG_IGN:  # as by nohup
            signal.signal(ending, lambda number, frame: received.append(number))
    services = [Supervised(name, listener) for name in SERVICES]
    web = services[0]
    try:
        web.keep_running()
        announce()  # the port is open, so an early visitor just waits a moment
        workers_due = time.monotonic() + 1  # on few cores, the first page should not queue
        while not received:
            for service in services if time.monotonic() > workers_due else [web]:
                service.keep_running()
            time.sleep(0.2)
    finally:
        stop_all(services)
