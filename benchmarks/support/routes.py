"""Reads routes.txt."""

import re
from pathlib import Path
from typing import NamedTuple

NOBODY = "-"


class Route(NamedTuple):
    path: str
    read: str
    write: str

    @property
    def objects(self) -> set[str]:
        return set(re.findall(r"{(\w+)}", self.path)) - {"project", "report"}


def routes() -> list[Route]:
    found, prefix = [], ""
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines():
        if line.startswith("["):
            prefix = line.strip("[]")
        elif line and not line.startswith("#"):
            path, read, write = line.split()
            found.append(Route(prefix if path == "." else prefix + path, read, write))
    return found
