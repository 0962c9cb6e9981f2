"""Tells passing faults, which a job waits out, from failures that would only happen again."""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NETWORK = (errno.ETIMEDOUT, errno.ECONNREFUSED, errno.ECONNRESET, errno.EHOSTUNREACH, errno.ESTALE)


def passing_fault(error: BaseException) -> str | None:
    """What went wrong in plain words, if the error or one behind it may pass by itself."""
    for cause in _chain(error):
        if isinstance(cause, OperationalError | InterfaceError | sqlite3.OperationalError):
            is_full = "disk is full" in str(cause) or "No space left" in str(cause)
            return "The disk is full." if is_full else "The database is not available."
        if isinstance(cause, OSError) and cause.errno in _NO_SPACE:
            return "The disk is full."
        if isinstance(cause, TimeoutError) or getattr(cause, "errno", None) in _NETWORK:
            return "The file storage or the broker is not available."
    return None


@contextmanager
def putting_off(what: str) -> Iterator[None]:
    """For work that comes round again by itself, where a passing fault needs no traceback."""
    try:
        yield
    except Exception as error:
        if (fault := passing_fault(error)) is None:
            raise
        logger.warning("%s is put off. %s", what, fault)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
