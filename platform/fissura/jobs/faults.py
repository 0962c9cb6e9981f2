"""Tells passing faults, which a job waits out, from failures that would only happen again."""

import errno
import logging
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_UNREACHABLE = (errno.EHOSTUNREACH, errno.ENETUNREACH, errno.ESTALE)


def passing_fault(error: BaseException) -> str | None:
    """What went wrong in plain words, if the error or one behind it may pass by itself."""
    for cause in _chain(error):
        if isinstance(cause, OperationalError | InterfaceError | sqlite3.OperationalError):
            is_full = "disk is full" in str(cause) or "No space left" in str(cause)
            return "The disk is full." if is_full else "The database is not available."
        if isinstance(cause, OSError) and cause.errno in _NO_SPACE:
            return "The disk is full."
        if _is_outage(cause):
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


def _is_outage(error: BaseException) -> bool:
    # A container that has stopped also loses its name, hence `gaierror`.
    gone = TimeoutError | ConnectionRefusedError | ConnectionResetError | socket.gaierror
    if isinstance(error, gone) or getattr(error, "errno", None) in _UNREACHABLE:
        return True
    match getattr(error, "response", None):  # as botocore, which is optional, reports for S3
        case {"ResponseMetadata": {"HTTPStatusCode": int(status)}}:
            return status >= 500
    return False


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
