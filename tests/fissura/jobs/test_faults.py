import errno
import socket
import sqlite3

import pytest
from botocore.exceptions import ClientError

from fissura.jobs.faults import passing_fault


def s3_answer(status):
    return ClientError({"ResponseMetadata": {"HTTPStatusCode": status}}, "GetObject")


@pytest.mark.parametrize(
    ("error", "passes"),
    [
        (socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution"), True),
        (OSError(errno.ENETUNREACH, "Network is unreachable"), True),
        (OSError(errno.ECONNREFUSED, "Connection refused"), True),
        (sqlite3.OperationalError("database or disk is full"), True),
        (s3_answer(503), True),
        (s3_answer(403), False),
        (OSError(errno.ENOENT, "No such file or directory"), False),
    ],
)
def test_an_outage_is_waited_out_but_a_refusal_is_not(error, passes):
    assert bool(passing_fault(error)) == passes
