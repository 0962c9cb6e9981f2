import signal
import time
from collections.abc import Callable
from typing import NamedTuple

from fissura.bootstrap import set_up, start_django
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
        start_django()
        _discard_old_messages()
        received = _catch_stop_signals()
        services = [Supervised(name, listener) for name in SERVICES]
        try:
            services[0].keep_running()  # the web process loads while we set up
            announce(prepare(project))
            while not received:
                for service in services:
                    service.keep_running()
                time.sleep(0.2)
        finally:
            stop_all(services)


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


def _catch_stop_signals() -> list[int]:
    received: list[int] = []
    is_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for ending in [signal.SIGINT, signal.SIGTERM] + ([] if is_nohup else [signal.SIGHUP]):
        signal.signal(ending, lambda number, frame: received.append(number))
    return received
