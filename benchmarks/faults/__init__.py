"""Fault after fault while people label and jobs run, then an audit of what is left."""

import argparse
import random
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from benchmarks.faults.faults import Fault, faults_for
from benchmarks.faults.scene import Outcome, scene
from benchmarks.support.annotators import Crowd
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres, Redis


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks faults", description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="times that each fault strikes")
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="for the order of the faults")
    parser.add_argument("--keep", type=Path, help="a new folder to leave data and logs in")
    options = parser.parse_args(argv)
    report = Report()
    with (
        tempfile.TemporaryDirectory(prefix="fissura-faults-") as scratch,
        Postgres() as postgres,
        Redis() as redis,
        ThreadPoolExecutor() as pool,  # side by side, since each spends much of its time waiting
    ):
        folder = options.keep or Path(scratch)
        runs = {
            pool.submit(_endure, folder / "embedded", options): "embedded",
            pool.submit(_endure, folder / "fleet", options, postgres, redis): "fleet",
        }
        count = sum(_report(runs[run], *run.result(), report) for run in as_completed(runs))
    report.figure("Faults in all", count, at_least=100)
    return report


def _endure(
    folder: Path,
    options: argparse.Namespace,
    postgres: Postgres | None = None,
    redis: Redis | None = None,
) -> tuple[list[Fault], Crowd, Outcome]:
    with scene(folder, options.annotators, postgres, redis) as stage:
        faults = faults_for(stage) * options.rounds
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
