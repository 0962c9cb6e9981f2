"""How quickly a person gets the next frame, on `fissura serve` with 1920×1080 frames."""

import argparse
import statistics
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.support.report import Report
from benchmarks.support.services import Postgres
from benchmarks.workspace import browser, clients
from benchmarks.workspace.sites import Site, served

SMALL = 10_000
SHAPES = 500


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="benchmarks workspace", description=__doc__)
    parser.add_argument("--frames", type=int, default=1_000_000, help="in the large project")
    parser.add_argument("--rounds", type=int, default=200, help="of claim plus submit")
    parser.add_argument("--presses", type=int, default=60, help="of the submit key")
    parser.add_argument("--postgres", action="store_true", help="time it there, not on SQLite")
    options = parser.parse_args(argv)
    report = Report()
    with TemporaryDirectory() as scratch, Postgres() as postgres:
        timed, other = (postgres, None) if options.postgres else (None, postgres)
        with ExitStack() as stack:
            large = stack.enter_context(served(Path(scratch, "large"), options.frames, timed))
            with served(Path(scratch, "small"), SMALL, timed) as small:
                _compare_sizes(report, small, large, options.rounds)
            _time_requests(report, large, options.rounds)
            _time_page(report, large, options.presses)
            _race(report, large)
        with served(Path(scratch, "other"), SMALL, other) as site:
            _race(report, site)
    return report


def _compare_sizes(report: Report, small: Site, large: Site, rounds: int) -> None:
    """Two installations share the machine here, each with a worker that counts the new labels."""
    few, many = map(statistics.median, clients.claim_and_submit_times([small, large], rounds))
    report.figure(f"Claim plus submit, side by side, {small}", few, "ms")
    report.figure(f"Claim plus submit, side by side, {large}", many, "ms")
    report.figure("The large project against the small", many / few, "×", at_most=1.5)


def _time_requests(report: Report, site: Site, rounds: int) -> None:
    [times] = clients.claim_and_submit_times([site], rounds)
    report.figure(f"Claim plus submit, median, {site}", statistics.median(times), "ms", at_most=25)


def _time_page(report: Report, site: Site, presses: int) -> None:
    with browser.logged_in(site) as page:
        delays = browser.key_to_paint_times(page, presses)
        report.figure("Key press to next frame painted, median", statistics.median(delays), "ms")
        report.figure("Key press to next frame painted, p95", _p95(delays), "ms", at_most=50)
        gaps = browser.panning_times(page, clients.crowded_frame(site, SHAPES))
    report.figure(f"Panning with {SHAPES} shapes", 1000 / statistics.mean(gaps), "frames/s")
    # Smooth: hardly ever is more than one refresh of a 60 Hz screen missed.
    report.figure("Time between two of them, p95", _p95(gaps), "ms", at_most=34)


def _race(report: Report, site: Site) -> None:
    handed = clients.race(site)
    report.figure(f"Frames handed to {len(site.people)} clients, {site}", len(handed))
    report.figure("Of those, handed out twice", len(handed) - len(set(handed)), at_most=0)


def _p95(times: list[float]) -> float:
    return float(np.percentile(times, 95))
