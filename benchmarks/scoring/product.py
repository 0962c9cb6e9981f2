"""Scoring inside an installation, from imported frames to the database."""

import time
from pathlib import Path

from benchmarks.support.installation import Installation


def stored_rate(folder: Path) -> float:
    """Frames a second for what `fissura score` does, once Python and torch have started."""
    fissura = Installation(folder / "scoring")
    fissura.run("import", folder / "frames")
    return float(fissura.call(f"{__name__}.time_scoring"))


def time_scoring() -> float:
    import learning.engine.inference  # noqa: F401  (a worker has torch loaded already)
    from fissura.accounts.projects import find_project
    from fissura.progress import silent
    from learning.scoring.requesting import score_here

    started = time.perf_counter()
    scored: int = score_here(find_project(None), silent)["scored"]
    return scored / (time.perf_counter() - started)
