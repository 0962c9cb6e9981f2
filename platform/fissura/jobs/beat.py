"""Runs the periodic tasks.

They do not pass through the broker: a message costs several times what they do when idle, and
recovery must go on while the broker is down or every worker is busy.
"""

import logging
import signal
import sys
import threading
import time

from django.db import close_old_connections
from django.utils.module_loading import import_string

from fissura.jobs.faults import putting_off
from fissura.jobs.kinds import Periodic, periodic_tasks

logger = logging.getLogger(__name__)


def run_beat() -> None:
    """Until a signal ends the process. Each task has a thread, so a slow one delays no other."""
    # Without handlers, a container's first process or a script's background job would ignore these.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda number, frame: sys.exit())
    for task in periodic_tasks().values():
        threading.Thread(target=_repeat, args=[task], name=task.name, daemon=True).start()
    threading.Event().wait()


def take_turn(task: Periodic) -> None:
    try:
        with putting_off(task.name):
            close_old_connections()
            import_string(task.handler)()
    except Exception:
        logger.exception("%s failed.", task.name)


def _repeat(task: Periodic) -> None:
    while True:
        time.sleep(task.seconds)
        take_turn(task)
