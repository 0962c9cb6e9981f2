"""How fast scores are written back, and how re-scoring grows with a second worker."""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.rescoring.scaling import frames_per_second
from benchmarks.support.installation import Installation
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres, Redis


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks rescoring", description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000, help="for writing back; 0 skips")
    parser.add_argument("--scored", type=int, default=1500, help="for the workers; 0 skips")
    parser.add_argument("--postgres", action="store_true", help="with PostgreSQL and Redis")
    options, report = parser.parse_args(argv), Report()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if options.postgres else None
        redis = stack.enter_context(Redis()) if options.postgres else None
        if options.frames:
            _write_back(Installation(folder / "writing", postgres, redis), options.frames, report)
        if options.scored:
            one_thread = {"OMP_NUM_THREADS": "1"}
            site = Installation(folder / "workers", postgres, redis, one_thread)
            one, two = frames_per_second(site, options.scored)
            report.figure("Scoring 1920×1080 frames, one one-core worker", one, "frames/s")
            report.figure("Scoring 1920×1080 frames, two one-core workers", two, "frames/s")
            report.figure("Gain from the second worker", two / one, "×", at_least=1.8)
    return report


def _write_back(site: Installation, frames: int, report: Report) -> None:
    found = site.call("benchmarks.rescoring.inside.write_back", frames)
    report.figure(f"Planning what comes first among {frames:,} frames", found["planning"], "s")
    report.figure("Priorities written back", found["priorities"], "frames/s", at_least=10_000)
    report.figure("With predictions, maps and bookkeeping", found["everything"], "frames/s")
    report.figure("Storing one chunk, 99th percentile", found["chunk_ms"], "ms")
