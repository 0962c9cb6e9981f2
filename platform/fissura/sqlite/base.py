"""Django's SQLite backend, with writers taking turns."""

import fcntl
import time
from pathlib import Path

from django.db import OperationalError
from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        # A waiting SQLite writer only polls, so a bulk job that begins one transaction after
        # another would keep annotators out. Whoever waits holds this gate, and so goes next.
        with Path(f"{self.settings_dict['NAME']}-gate").open("a") as gate:
            fcntl.flock(gate, fcntl.LOCK_EX)
            self._begin(self.settings_dict["OPTIONS"]["timeout"])

    def _begin(self, seconds: float) -> None:
        """Tries every millisecond. SQLite's own pauses grow to 100, while all behind it wait."""
        deadline = time.monotonic() + seconds
        self.connection.execute("PRAGMA busy_timeout=1")
        try:
            while True:
                try:
                    super()._start_transaction_under_autocommit()  # type: ignore[misc]
                    return
                except OperationalError as error:
                    if "is locked" not in str(error) or time.monotonic() > deadline:
                        raise
        finally:
            self.connection.execute(f"PRAGMA busy_timeout={seconds * 1000:.0f}")
