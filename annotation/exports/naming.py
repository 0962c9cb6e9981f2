import re
import sqlite3

_UNSAFE = re.compile(r'[\x00-\x1f<>:"\\|?*]|^[. ]')  # on Windows, or hidden
_LONGEST_STEM = 200  # bytes


class Namer:
    """Gives each frame its own file name where it is unique, and adds its id where not."""

    def __init__(self) -> None:
        # A nameless database lives on disk once it grows, which keeps memory flat.
        self._taken = sqlite3.connect("")
        self._taken.execute("CREATE TABLE stems (stem TEXT PRIMARY KEY) WITHOUT ROWID")

    def stem(self, frame_id: int, path: str) -> str:
        own = _UNSAFE.sub("_", path.rpartition("/")[2].rpartition(".")[0]) or "frame"
        stem = own.encode()[:_LONGEST_STEM].decode(errors="ignore")
        while not self._claim(stem):
            stem = f"{stem}_{frame_id}"
        return stem

    def _claim(self, stem: str) -> bool:
        inserted = self._taken.execute("INSERT OR IGNORE INTO stems VALUES (?)", [stem.casefold()])
        return inserted.rowcount == 1

    def close(self) -> None:
        self._taken.close()
