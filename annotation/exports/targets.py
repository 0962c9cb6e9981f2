"""Where an export is written: a folder or a ZIP archive, which appears only once it is whole."""

import shutil
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from annotation.formats.datasets import Target
from annotation.images.decode import SUFFIXES
from fissura.errors import InputError


@dataclass
class Folder:
    root: Path
    made: set[str] = field(default_factory=set)

    def write(self, name: str, data: bytes) -> None:
        with self.stream(name) as file:
            file.write(data)

    def stream(self, name: str) -> IO[bytes]:
        if (folder := name.rpartition("/")[0]) not in self.made:
            (self.root / folder).mkdir(parents=True, exist_ok=True)
            self.made.add(folder)
        return open(f"{self.root}/{name}", "wb")  # noqa: PTH123 (a Path for each file is slow)


@dataclass
class Archive:
    archive: zipfile.ZipFile
    scratch: Path

    def write(self, name: str, data: bytes) -> None:
        self.archive.writestr(self._member(name), data)

    @contextmanager
    def stream(self, name: str) -> Iterator[IO[bytes]]:
        with TemporaryFile(dir=self.scratch) as file:  # a ZIP takes one member at a time
            yield file
            file.seek(0)
            with self.archive.open(self._member(name), "w", force_zip64=True) as member:
                shutil.copyfileobj(file, member)

    def _member(self, name: str) -> zipfile.ZipInfo:
        member = zipfile.ZipInfo(name, time.localtime()[:6])
        member.external_attr = 0o644 << 16
        if not name.endswith(tuple(SUFFIXES)):
            member.compress_type = zipfile.ZIP_DEFLATED
        return member


@dataclass
class Subfolder:
    target: Target
    prefix: str

    def write(self, name: str, data: bytes) -> None:
        self.target.write(self.prefix + name, data)

    @contextmanager
    def stream(self, name: str) -> Iterator[IO[bytes]]:
        with self.target.stream(self.prefix + name) as file:
            yield file


@contextmanager
def open_target(path: Path) -> Iterator[Target]:
    is_archive = path.suffix.lower() == ".zip"
    if path.exists() and (is_archive or not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} exists already. Choose a new name or an empty folder.")
    try:
        # An existing folder may be a mount point, so the draft is made inside it.
        home = path if path.is_dir() else path.parent
        home.mkdir(parents=True, exist_ok=True)
        temporary = TemporaryDirectory(dir=home, prefix=".fissura-")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    with temporary as scratch:
        draft = Path(scratch) / "export"
        if is_archive:
            with zipfile.ZipFile(draft, "w") as archive:
                yield Archive(archive, Path(scratch))
        else:
            yield Folder(draft)
        for made in list(draft.iterdir()) if path.is_dir() else [draft]:
            made.rename(path if made == draft else path / made.name)
