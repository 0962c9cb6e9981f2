"""A version's file: one safetensors document that holds weights, card and provenance."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from fissura.accounts.models import Project
from fissura.errors import InputError
from learning.engine.provenance import trained_on
from learning.versions.models import Version


class StoredFile(NamedTuple):
    name: str
    sha256: str


def store_file(project: Project, path: Path) -> StoredFile:
    data = path.read_bytes()
    name = default_storage.save(f"models/{project.pk}/{uuid4().hex}.safetensors", ContentFile(data))
    return StoredFile(name, hashlib.sha256(data).hexdigest())


def intact_bytes(version: Version) -> bytes:
    try:
        with default_storage.open(version.file) as file:
            data: bytes = file.read()
    except FileNotFoundError as error:
        raise InputError(_unusable(version, "missing")) from error
    if hashlib.sha256(data).hexdigest() != version.sha256:
        raise InputError(_unusable(version, "damaged"))
    return data


def _unusable(version: Version, fault: str) -> str:
    return (
        f"The file of {version} is {fault}. Restore it from a backup, roll back to another model "
        "or train a new one."
    )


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
