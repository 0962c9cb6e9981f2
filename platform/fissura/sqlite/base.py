"""Django's SQLite backend, with writers taking turns."""

import fcntl
from pathlib import Path

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        # A waiting SQLite writer only polls, so a bulk job that begins one transaction after
        # another would keep annotators out. Whoever waits holds this gate, and so goes next.
        with Path(f"{self.settings_dict['NAME']}-gate").open("a") as gate:
            fcntl.flock(gate, fcntl.LOCK_EX)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
