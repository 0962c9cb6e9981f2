"""Scoring inside an installation, from imported frames to the database."""

import time
from pathlib import Path

from benchmarks.support.installation import Installation

ROWS_PER_SECTION = 1000
ROWS_PER_WRITE = 1000


def stored_rate(folder: Path) -> float:
    """Frames a second for what `fissura score` does, once Python and torch have started."""
    fissura = Installation(folder / "scoring")
    fissura.run("import", folder / "frames")
    return float(fissura.call(f"{__name__}.time_scoring"))


def write_back_rate(folder: Path, rows: int) -> float:
    return float(Installation(folder / "writing").call(f"{__name__}.time_writing", rows))


def time_scoring() -> float:
    import learning.engine.inference  # noqa: F401  (a worker has torch loaded already)
    from fissura.accounts.projects import find_project
    from fissura.progress import silent
    from learning.scoring.requesting import score_here

    started = time.perf_counter()
    scored: int = score_here(find_project(None), silent)["scored"]
    return scored / (time.perf_counter() - started)


def time_writing(rows: int) -> float:
    import random

    from django.db import transaction

    from annotation.predictions.priorities import Priority, set_priorities
    from annotation.queue.models import PoolEntry
    from benchmarks.support.seeding import seed
    from fissura.accounts.projects import find_project

    scorer = seed(find_project(None), rows, max(rows // ROWS_PER_SECTION, 1), labelled=0).scorer
    assert scorer
    lot = random.Random(0).random
    priorities = [Priority(pk, lot(), lot()) for pk in PoolEntry.objects.values_list("pk", flat=True)]
    started = time.perf_counter()
    for first in range(0, len(priorities), ROWS_PER_WRITE):
        with transaction.atomic():
            set_priorities(scorer, priorities[first : first + ROWS_PER_WRITE])
    return len(priorities) / (time.perf_counter() - started)
