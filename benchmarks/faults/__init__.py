"""Fault after fault while people label and jobs run, then an audit of what is left."""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.faults.faults import Fault, faults_for
from benchmarks.faults.scene import Scene, scene
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres, Redis


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks faults", description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="times that each fault strikes")
    parser.add_argument("--annotators", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="for the order of the faults")
    parser.add_argument("--keep", type=Path, help="a new folder to leave data and logs in")
    options = parser.parse_args(argv)
    report, chance = Report(), random.Random(options.seed)
    with tempfile.TemporaryDirectory(prefix="fissura-faults-") as scratch:
        folder = options.keep or Path(scratch)
        with scene(folder / "embedded", options.annotators) as embedded:
            count = _endure(embedded, "embedded", options.rounds, chance, report)
        with (
            Postgres() as postgres,
            Redis() as redis,
            scene(folder / "fleet", options.annotators, postgres, redis) as fleet,
        ):
            count += _endure(fleet, "PostgreSQL and Redis", options.rounds, chance, report)
    report.figure("Faults in all", count, at_least=100)
    return report


def _endure(stage: Scene, name: str, rounds: int, chance: random.Random, report: Report) -> int:
    faults: list[Fault] = faults_for(stage) * rounds
    chance.shuffle(faults)
    outcome = stage.endure(faults)
    for fault, count in sorted(Counter(fault.name for fault in faults).items()):
        report.figure(f"{name}: {fault}", count, "faults")
    report.figure(f"{name}: labels acknowledged", len(stage.crowd.labels), at_least=len(faults))
    report.figure(f"{name}: requests that had to be repeated", stage.crowd.repeats)
    for kind, count in sorted(outcome.resumed.items()):
        report.figure(f"{name}: {kind} jobs resumed after a crash or setback", count)
    report.figure(f"{name}: from the last fault until all work was done", outcome.seconds, "s")
    for harm, cases in outcome.harm.items():
        report.figure(f"{name}: {harm}", len(cases), at_most=0)
        for case in cases[:5]:
            print(f"    {case}")
    return len(faults)
