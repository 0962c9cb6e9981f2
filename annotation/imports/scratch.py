from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings


def scratch_root() -> Path:
    # Not the system's temporary folder, which is often too small for a survey.
    return Path(settings.DATA_FOLDER) / "scratch"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    scratch_root().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=scratch_root()) as folder:
        yield Path(folder)
