"""The inbox, label quality, the gallery and a steered queue, on a large project."""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.support.installation import Installation
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres

INSIDE = "benchmarks.review.inside"


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks review", description=__doc__)
    parser.add_argument("--frames", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args(argv)
    report = Report()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if options.postgres else None
        site = Installation(folder, postgres)
        site.call(f"{INSIDE}.prepare", options.frames)
        for name, milliseconds in site.call(f"{INSIDE}.time_pages").items():
            report.figure(f"Page {name}", milliseconds, "ms", at_most=200)
        for name, milliseconds in site.call(f"{INSIDE}.time_claims").items():
            report.figure(f"Claim and submit without HTTP, {name}", milliseconds, "ms", at_most=25)
    return report
