import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from fissura.backup import tables
from fissura.backup.archive import FILES, FORMAT, MANIFEST, Manifest, table_member
from fissura.backup.references import references
from fissura.errors import ConflictError, InputError
from fissura.progress import Progress
from fissura.storage import stored_names

SNAPSHOT_TRIES = 5


class Written(NamedTuple):
    rows: int
    files: int
    missing: list[str]  # were already gone from storage
    linked: int  # images outside storage, which their owner backs up


def write_backup(path: Path, progress: Progress) -> Written:
    """Archive the whole installation as it was at one moment, without holding anyone up."""
    if path.resolve().is_relative_to(settings.MEDIA_ROOT):
        raise InputError("A backup cannot go into the folder that it copies.")
    try:
        with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)  # it holds password hashes
            with draft.open("wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    written = _Writer(archive, progress).write()
                file.flush()
                os.fsync(file)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write the backup {path}: {error.strerror or error}.") from error
    return written


class _Writer:
    def __init__(self, archive: ZipFile, progress: Progress) -> None:
        self.archive, self.progress = archive, progress
        self.copied: set[str] = set()

    def write(self) -> Written:
        # The bulk goes first, so that the snapshot stays short.
        missing = self._copy_referenced()
        for _ in range(SNAPSHOT_TRIES):
            with _snapshot():
                known_missing, missing = missing, self._copy_referenced()
                # Otherwise a file was deleted under us, and a newer snapshot will not need it.
                if missing <= known_missing:
                    rows = self._dump_tables()
                    linked = sum(reference.is_linked for reference in references())
                    break
        else:
            raise ConflictError("Files keep being deleted. Try again when that has finished.")
        self._copy(set(stored_names()))
        self._write_manifest(rows)
        return Written(sum(rows.values()), len(self.copied), sorted(missing), linked)

    def _copy_referenced(self) -> set[str]:
        return self._copy({found.name for found in references() if not found.is_linked})

    def _copy(self, names: Collection[str]) -> set[str]:
        """Returns those that do not exist."""
        wanted, missing = sorted(name for name in names if name not in self.copied), set()
        for done, name in enumerate(wanted):
            self.progress(done, len(wanted), "Copying files")
            try:
                source = default_storage.open(name)
            except FileNotFoundError:
                missing.add(name)
                continue
            # A bare ZipInfo stores without compressing, which images and maps already are.
            with source, self.archive.open(ZipInfo(FILES + name), "w", force_zip64=True) as target:
                shutil.copyfileobj(source, target, 2**20)
            self.copied.add(name)
        return missing

    def _dump_tables(self) -> dict[str, int]:
        wanted = tables.models_by_table(apps)
        rows = {}
        for done, table in enumerate(sorted(wanted.keys() - tables.LEFT_OUT)):
            self.progress(done, len(wanted), "Copying the database")
            with self.archive.open(table_member(table), "w", force_zip64=True) as output:
                rows[table] = tables.dump(wanted[table], output)
        return rows

    def _write_manifest(self, rows: dict[str, int]) -> None:
        schema = [list(node) for node in MigrationLoader(None).graph.leaf_nodes()]
        manifest = Manifest(FORMAT, timezone.now().isoformat(), schema, rows, len(self.copied))
        self.archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and blocks no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take SQLite's one write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
