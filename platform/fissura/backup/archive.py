"""A backup is a ZIP file: `manifest.json`, `tables/<table>.jsonl` and `files/<stored name>`."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from fissura.errors import InputError
from fissura.progress import Progress

FORMAT = 1
MANIFEST = "manifest.json"
FILES = "files/"


@dataclass(frozen=True)
class Manifest:
    format: int
    created_at: str
    migrations: list[list[str]]  # each app's latest [app, name]: the schema that the rows fit
    rows: dict[str, int]  # by table
    files: int


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def stored_files(archive: ZipFile) -> list[str]:
    members = (entry.filename for entry in archive.infolist() if not entry.is_dir())
    return [member.removeprefix(FILES) for member in members if member.startswith(FILES)]


@contextmanager
def open_verified(path: Path, progress: Progress) -> Iterator[tuple[ZipFile, Manifest]]:
    """Read the whole archive once, so that damage shows before anything is changed."""
    with _refusing_damage(path):
        archive = ZipFile(path)
    with archive:
        with _refusing_damage(path):
            manifest = _read_manifest(archive)
            _verify(archive, manifest, progress)
        yield archive, manifest


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not a Fissura backup: {error}") from error
    except (OSError, NotImplementedError, RuntimeError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error


def _read_manifest(archive: ZipFile) -> Manifest:
    fields = json.loads(archive.read(MANIFEST))
    if fields["format"] > FORMAT:
        raise InputError("A newer version of Fissura made this backup. Upgrade this one first.")
    return Manifest(**fields)


def _verify(archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    names = stored_files(archive)
    if len(names) != manifest.files:
        raise ValueError(f"it holds {len(names)} of its {manifest.files} files")
    for table, rows in manifest.rows.items():
        with archive.open(table_member(table)) as lines:
            if sum(1 for _ in lines) != rows + 1:
                raise ValueError(f"the table {table} is incomplete")
    for done, name in enumerate(names):
        progress(done, len(names), "Verifying the backup")
        if name.startswith("/") or ".." in name.split("/"):
            raise ValueError(f"{name} lies outside the file storage")
        with archive.open(FILES + name) as file:
            while file.read(2**20):  # ZipFile compares the checksum at the end
                pass
