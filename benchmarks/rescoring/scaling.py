"""Real Celery workers, each confined to one core."""

import os
import subprocess
from contextlib import ExitStack

from benchmarks.support.installation import Installation

INSIDE = "benchmarks.rescoring.inside"
WARM_UP_FRAMES = 150


def frames_per_second(site: Installation, frames: int) -> tuple[float, float]:
    """With one worker and with two, from the request until the queue has its final order."""
    cores = sorted(os.sched_getaffinity(0))
    site.call(f"{INSIDE}.add_survey", frames)
    rates = []
    with ExitStack() as stack:
        for count, core in enumerate(cores[:2], 1):
            worker = site.spawn("service", "model")
            stack.callback(_stop, worker)
            os.sched_setaffinity(worker.pid, {core})
            site.call(f"{INSIDE}.warm_up", count, WARM_UP_FRAMES)
            rates.append(frames / site.call(f"{INSIDE}.seconds_to_score", frames))
    one, two = rates
    return one, two


def _stop(worker: subprocess.Popen[bytes]) -> None:
    worker.terminate()
    worker.wait(60)
