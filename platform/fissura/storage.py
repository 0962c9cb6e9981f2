import os
import posixpath
from collections.abc import Iterator
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

_UNFINISHED = ".unfinished"


class WholeFileStorage(FileSystemStorage):
    """A file gets its name only once it is complete, as on S3.

    So a crash or a full disk cannot leave half an image that a repeated import takes for whole.
    """

    def _save(self, name: str, content: "File[bytes]") -> str:
        draft = posixpath.join(posixpath.dirname(name), uuid4().hex + _UNFINISHED)
        try:
            super()._save(draft, content)  # type: ignore[misc]
            os.replace(self.path(draft), self.path(name))  # noqa: PTH105
        except BaseException:
            self.delete(draft)
            raise
        return name


def replace_file(name: str, content: "File[bytes]") -> None:
    """Store a file under this very name, where `save` would choose another if it is taken."""
    default_storage._save(name, content)  # type: ignore[attr-defined]


def stored_names(folder: str = "") -> Iterator[str]:
    """Every complete file in storage."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (posixpath.join(folder, name) for name in files if not name.endswith(_UNFINISHED))
    for name in folders:
        yield from stored_names(posixpath.join(folder, name))
