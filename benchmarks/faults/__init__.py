"""Fault after fault while people label and jobs run, then an audit of what is left."""

import argparse
import random
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path

from benchmarks.faults.disks import SmallDisk
from benchmarks.faults.faults import Fault, faults_for
from benchmarks.faults.scene import Outcome, scene
from benchmarks.support.annotators import Crowd
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres, Redis

EMBEDDED, FLEET = "embedded", "fleet"


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks faults", description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="times that each fault strikes")
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="for the order of the faults")
    parser.add_argument("--keep", type=Path, help="a new folder to leave data and logs in")
    parser.add_argument("--mount", action="store_true", help="as root: also fill real, small disks")
    parser.add_argument("--only", default="", metavar="TEXT", help="faults with this in their name")
    options = parser.parse_args(argv)
    report = Report()
    with (
        tempfile.TemporaryDirectory(prefix="fissura-faults-") as scratch,
        ThreadPoolExecutor() as pool,  # side by side, since each spends much of its time waiting
    ):
        folder = options.keep or Path(scratch)
        runs = {pool.submit(_endure, folder / name, options): name for name in (EMBEDDED, FLEET)}
        count = sum(_report(runs[run], *run.result(), report) for run in as_completed(runs))
    report.figure("Faults in all", count, at_least=100)
    return report


def _endure(folder: Path, options: argparse.Namespace) -> tuple[list[Fault], Crowd, Outcome]:
    with ExitStack() as stack:
        postgres, redis = (Postgres(), Redis()) if folder.name == FLEET else (None, None)
        disks = {}
        if options.mount:
            disks["the data folder's disk"] = SmallDisk(folder / "data")
        if options.mount and postgres:
            disks["PostgreSQL's disk"] = SmallDisk(postgres.folder)
        for part in filter(None, (*disks.values(), postgres, redis)):
            stack.enter_context(part)
        stage = stack.enter_context(scene(folder, options.annotators, postgres, redis))
        stage.disks = disks
        faults = [each for each in faults_for(stage) if options.only in each.name] * options.rounds
        random.Random(options.seed).shuffle(faults)
        return faults, stage.crowd, stage.endure(faults)


def _report(name: str, faults: list[Fault], crowd: Crowd, outcome: Outcome, report: Report) -> int:
    for fault, count in sorted(Counter(fault.name for fault in faults).items()):
        report.figure(f"{name}: {fault}", count, "faults")
    report.figure(f"{name}: labels acknowledged", len(crowd.labels), at_least=len(faults))
    report.figure(f"{name}: requests that had to be repeated", crowd.repeats)
    for kind, count in sorted(outcome.resumed.items()):
        report.figure(f"{name}: {kind} jobs resumed after a crash or setback", count)
    report.figure(f"{name}: from the last fault until all work was done", outcome.seconds, "s")
    for harm, cases in outcome.harm.items():
        report.figure(f"{name}: {harm}", len(cases), at_most=0)
        for case in cases[:5]:
            print(f"    {case}")
    return len(faults)
