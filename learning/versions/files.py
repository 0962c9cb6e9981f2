"""A version's file: one safetensors document that holds weights, card and provenance.

It is stored twice. Whichever copy still has the recorded SHA-256 mends the other, so what comes
back is, bit for bit, what was approved.
"""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.jobs.faults import passing_fault
from fissura.storage import replace_file, stored_names
from learning.engine.provenance import trained_on
from learning.versions.models import Version

logger = logging.getLogger(__name__)

SPARES = "spare"


class StoredFile(NamedTuple):
    name: str
    sha256: str


def store_file(project: Project, path: Path) -> StoredFile:
    data = path.read_bytes()
    name = default_storage.save(f"models/{project.pk}/{uuid4().hex}.safetensors", ContentFile(data))
    replace_file(_spare(name), ContentFile(data))
    return StoredFile(name, hashlib.sha256(data).hexdigest())


def intact_bytes(version: Version) -> bytes:
    copies = {name: _read(name, version.sha256) for name in (version.file, _spare(version.file))}
    if not (data := next(filter(None, copies.values()), None)):
        raise InputError(
            f"The file of {version} is damaged or missing, and so is its spare copy. "
            "Restore it from a backup, roll back to another model or train a new one."
        )
    for name, copy in copies.items():
        if not copy:
            _mend(name, data)
    return data


def mend_files() -> None:
    """Look at the active models before anyone needs them, and at any that has no spare."""
    spares = set(stored_names(SPARES))
    for version in Version.objects.all():
        if version.is_active or _spare(version.file) not in spares:
            with suppress(InputError):  # `fissura check` and whoever needs it will say so
                intact_bytes(version)


def _spare(name: str) -> str:
    return f"{SPARES}/{name}"


def _read(name: str, sha256: str) -> bytes | None:
    try:
        with default_storage.open(name) as file:
            data: bytes = file.read()
    except OSError as error:
        if passing_fault(error):
            raise
        return None
    return data if hashlib.sha256(data).hexdigest() == sha256 else None


def _mend(name: str, data: bytes) -> None:
    try:
        replace_file(name, ContentFile(data))
    except OSError as error:  # the sound copy still serves
        logger.warning("%s is damaged or missing, and cannot be written: %s", name, error)
    else:
        logger.warning("%s was damaged or missing, and was made again from its twin.", name)


@contextmanager
def scratch_path() -> Iterator[Path]:
    with TemporaryDirectory(prefix="fissura-") as folder:
        yield Path(folder) / "model.safetensors"


@contextmanager
def local_copy(version: Version) -> Iterator[Path]:
    """The engine reads paths, and file storage may be remote."""
    with scratch_path() as path:
        path.write_bytes(intact_bytes(version))
        yield path


def images_seen(version: Version) -> set[str]:
    """The fingerprints of the images that this version or an ancestor trained on."""
    with local_copy(version) as path:
        return trained_on(path)
