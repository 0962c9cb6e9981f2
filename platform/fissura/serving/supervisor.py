import logging
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

logger = logging.getLogger(__name__)

GRACE_SECONDS = 5
STEADY_SECONDS = 10
LONGEST_PAUSE_SECONDS = 8


class Supervised:
    """One service in a process group of its own, started again whenever it dies."""

    def __init__(self, name: str, listener: socket.socket) -> None:
        self.name, self._listener = name, listener
        self._process: subprocess.Popen[bytes] | None = None
        self._start_at = self._pause = 0.0

    def keep_running(self) -> None:
        now = time.monotonic()
        if self._process is not None and (status := self._process.poll()) is not None:
            logger.warning("The %s process ended with status %s. Restarting.", self.name, status)
            self.kill()
            # One that dies as soon as it starts is given longer and longer rests.
            was_steady = now - self._start_at > STEADY_SECONDS
            self._pause = 0 if was_steady else min(self._pause * 2 or 0.25, LONGEST_PAUSE_SECONDS)
            self._start_at = now + self._pause
        if self._process is None and now >= self._start_at:
            self._start_at = now
            self._process = self._start()

    def ask_to_stop(self) -> None:
        if self._process is not None:
            self._process.terminate()

    def kill(self, deadline: float = 0) -> None:
        """End the process, unless it ends by the deadline, and whatever it has started."""
        if (process := self._process) is None:
            return
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        self._process = None

    def _start(self) -> subprocess.Popen[bytes]:
        port = self._listener.fileno()
        return subprocess.Popen(
            # -P: a folder in the working directory must not shadow our packages.
            [sys.executable, "-P", "-m", "fissura.serving.child", self.name, f"fd://{port}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,  # only Celery's banners; logs go to stderr
            pass_fds=[port] if self.name == "web" else [],
            process_group=0,
        )


def stop_all(services: list[Supervised]) -> None:
    for service in services:
        service.ask_to_stop()
    deadline = time.monotonic() + GRACE_SECONDS
    for service in services:
        service.kill(deadline)
