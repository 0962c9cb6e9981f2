from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.support.installation import Account, Installation
from benchmarks.support.services import Postgres

PEOPLE = 20


@dataclass(frozen=True)
class Site:
    installation: Installation
    people: list[Account]
    description: str

    def __str__(self) -> str:
        return self.description


@contextmanager
def served(folder: Path, frames: int, postgres: Postgres | None) -> Iterator[Site]:
    with Installation(folder, postgres) as installation:
        installation.call("benchmarks.workspace.filling.fill", frames)
        people = installation.create_users({f"person{n}": "annotator" for n in range(PEOPLE)})
        database = "PostgreSQL" if postgres else "SQLite"
        yield Site(installation.start(), people, f"{frames:,} frames on {database}")
