"""A file system small enough to fill. Mounting one needs root."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple, Self

SIZE = "512m"


class SmallDisk(NamedTuple):
    folder: Path

    def __enter__(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        options = f"size={SIZE},mode=700"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", self.folder], check=True)
        return self

    def __exit__(self, *exception: object) -> None:
        # Lazily, since kombu never closes a broker file that this process has written to.
        subprocess.run(["umount", "--lazy", self.folder], check=True)
        self.folder.rmdir()

    @contextmanager
    def full(self) -> Iterator[None]:
        with TemporaryFile(dir=self.folder, buffering=0) as ballast:
            with suppress(OSError):
                while True:
                    ballast.write(bytes(2**20))
            yield
