"""The files of one import. Each reader takes those it understands; the rest is reported."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from annotation.formats.text import to_text
from fissura.errors import InputError

ProblemKind = Literal["rejected", "conflict", "unmatched", "unsupported", "unused", "note"]


class Problem(NamedTuple):
    kind: ProblemKind
    file: str
    reason: str


class File(NamedTuple):
    name: str  # relative, with forward slashes
    path: Path
    encoding: str = ""  # a key of CODE_PAGES, for text that is not Unicode

    @property
    def folders(self) -> list[str]:
        return self.name.split("/")[:-1]

    @property
    def basename(self) -> str:
        """In lower case, like `suffix`."""
        return self.name.rpartition("/")[2].lower()

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def text(self) -> str:
        return to_text(self.path.read_bytes(), self.encoding)

    def nearest(self, others: Iterable["File"]) -> "File | None":
        """The one that shares most leading folders with this file; of equals, the highest up."""
        return max(
            others,
            key=lambda other: (shared_start(self.folders, other.folders), -len(other.folders)),
            default=None,
        )


def parse_json(file: File) -> Any:
    try:
        return orjson.loads(file.text())
    except orjson.JSONDecodeError as error:
        raise InputError(f"It is not valid JSON: {error}.") from error


def shared_start(first: Iterable[str], second: Iterable[str]) -> int:
    count = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        count += 1
    return count


@dataclass
class Pile:
    name: str  # of the folder or archive that the files came in
    encoding: str = ""
    files: dict[str, File] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def add(self, file: File) -> None:
        self.files[file.name] = file

    def with_suffix(self, *suffixes: str) -> list[File]:
        return [file for file in self.files.values() if file.suffix in suffixes]

    def named(self, *basenames: str) -> list[File]:
        return [file for file in self.files.values() if file.basename in basenames]

    def take(self, files: Iterable[File]) -> list[File]:
        return [self.files.pop(file.name) for file in list(files) if file.name in self.files]

    def report(self, kind: ProblemKind, file: str, reason: str) -> None:
        self.problems.append(Problem(kind, file, reason))

    @contextmanager
    def reading(self, file: File, part: str = "") -> Iterator[None]:
        """Turn a fault in one file, or one part of it, into a line of the summary."""
        try:
            yield
        except (InputError, *MALFORMED) as error:
            self.take([file])
            self.report("rejected", file.name, f"{part}: {why(error)}" if part else why(error))


# What walking through a document of the wrong structure raises.
MALFORMED = (OSError, LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


def why(error: Exception) -> str:
    """What is wrong with a file. A full disk or a cancelled job is not, and is raised again."""
    if getattr(error, "errno", 0) == errno.ENOSPC or getattr(error, "code", "") == "cancelled":
        raise error
    if isinstance(error, InputError):
        return str(error)
    if reason := getattr(error, "strerror", None):
        return f"It cannot be read: {reason}."
    if isinstance(error, KeyError):
        return f"The field {error} is missing."
    return f"It is malformed: {error}."
