"""A service under `fissura serve`: `python -m fissura.serving.child NAME BIND`."""

import os
import signal
import sys
import threading
import time

from fissura.serving.services import run_service
from fissura.serving.supervisor import GRACE_SECONDS


def _end_with_supervisor() -> None:
    os.read(0, 1)  # the supervisor never writes to this pipe, which closes however it dies
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    run_service(*sys.argv[1:])
