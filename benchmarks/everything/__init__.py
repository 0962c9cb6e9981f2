"""Times every page, endpoint and command, and a team at work, on both databases."""

import argparse
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.everything.commands import time_commands, time_start
from benchmarks.everything.pages import time_audit, time_reads, time_writes
from benchmarks.everything.team import time_team
from benchmarks.support.installation import Installation
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres, Redis

DATABASES = ["sqlite", "postgres"]
PARTS = ["pages", "team", "commands"]


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks everything", description=__doc__)
    parser.add_argument("--frames", type=int, nargs="+", default=[2000, 1_000_000])
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args(argv)
    report = Report()
    with TemporaryDirectory(prefix="fissura-everything-") as folder:
        time_start(Installation(Path(folder)), report)
    for database in options.databases:
        for frames in options.frames:
            _time_installation(database, frames, options.parts, report)
    return report


def _time_installation(database: str, frames: int, parts: list[str], report: Report) -> None:
    name = f"{database}, {frames:,}"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="fissura-everything-")))
        postgres = stack.enter_context(Postgres()) if database == "postgres" else None
        redis = stack.enter_context(Redis()) if postgres else None
        site = stack.enter_context(Installation(folder, postgres, redis))
        with _clocked(f"{name}: seeding", report):
            objects, cookie, size = site.call("benchmarks.everything.inside.fill", frames)
        report.figure(f"{name}: database size", size / frames, "B/frame")
        site.start()
        if "pages" in parts:
            with _clocked(f"{name}: pages", report):
                time_reads(site, objects, cookie, name, report)
                time_writes(site, objects, name, report)
                time_audit(site, objects, cookie, name, report)
        if "team" in parts:
            with _clocked(f"{name}: team", report):
                time_team(site, objects, name, report)
        site.stop()
        if "commands" in parts:
            time_commands(site, frames, name, report)


@contextmanager
def _clocked(part: str, report: Report) -> Iterator[None]:
    start = time.perf_counter()
    yield
    report.figure(f"{part} took", time.perf_counter() - start, "s")
