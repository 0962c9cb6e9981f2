"""Django's SQLite backend, with writers taking turns.

Left to itself, a waiting writer polls from inside SQLite, with pauses that grow to 100 ms. A bulk
job that begins one transaction after another then keeps annotators out. The waiter also blocks any
thread that collects its old statements as garbage, even the thread that it is waiting for.
"""

import fcntl
import sqlite3
import time
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


class _Cursor(base.SQLiteCursorWrapper):
    gate: str
    seconds: float

    def execute(self, query: Any, params: Any = None) -> Any:
        if self.connection.in_transaction or not query.lstrip().startswith(_WRITES):
            return super().execute(query, params)
        with Path(self.gate).open("a") as gate:
            fcntl.flock(gate, fcntl.LOCK_EX)  # whoever waits holds the gate, and so goes next
            self.connection.execute("PRAGMA busy_timeout=1")
            try:
                return self._insist(query, params)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout={self.seconds * 1000:.0f}")

    def _insist(self, query: str, params: Any) -> Any:
        deadline = time.monotonic() + self.seconds
        while True:
            try:
                return super().execute(query, params)
            except sqlite3.OperationalError as error:
                # Not BUSY_SNAPSHOT, which no waiting cures.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> _Cursor:
        cursor: _Cursor = self.connection.cursor(factory=_Cursor)
        cursor.gate = f"{self.settings_dict['NAME']}-gate"
        cursor.seconds = self.settings_dict["OPTIONS"]["timeout"]
        return cursor
