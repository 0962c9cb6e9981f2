from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from fissura.bootstrap import prepare_data_folder
from fissura.errors import InputError
from fissura.paths import data_folder


@contextmanager
def sole_use_of_data_folder() -> Iterator[None]:
    """Held by `serve`, and by `restore`, which must not pull the data from under a server."""
    prepare_data_folder()
    try:
        held = FileLock(data_folder() / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Fissura is already running on {data_folder()}. "
            "Stop it first, or set FISSURA_DATA to another folder."
        ) from None
    with held:
        yield
