"""Detection quality by the patch protocol, from scratch, as the mean of several seeds.

Parts: `commands` runs the `fissura` command, and with its first seed goes on to learn another
camera. `masks` does both without Django, `boxes` trains on boxes, and `cameras` on cracksc and
rdd2022.
"""

import argparse
import pkgutil
from collections import defaultdict
from statistics import mean
from typing import NamedTuple

from benchmarks.support.judging import Figures
from benchmarks.support.report import Report
from benchmarks.support.workers import side_by_side

# By name, since `commands` needs packages that a GPU machine may lack.
PARTS = {
    "commands": "benchmarks.quality.commands:through_commands",
    "masks": "benchmarks.quality.experiments:masks",
    "boxes": "benchmarks.quality.experiments:boxes",
    "cameras": "benchmarks.quality.experiments:cameras",
}
AT_LEAST = {"masks: peak F1": 0.83}
AT_MOST = {
    "masks: least BER": 0.11,
    "masks: seconds for `fissura train`": 300,
    "continued: seconds for `fissura train`": 120,
}
LOSSES = [
    ("F1 lost at own threshold", "masks: peak F1", "masks: F1 at own threshold", 0.02),
    ("F1 lost with boxes", "masks: peak F1", "boxes: peak F1", 0.04),
    (
        "F1 lost on the old road",
        "continued, old road before: peak F1",
        "continued, old road after: peak F1",
        0.02,
    ),
]


class Job(NamedTuple):
    part: str
    seed: int
    steps: int | None


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="benchmarks quality", description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["commands"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--steps", type=int, help="by default the trainer decides")
    parser.add_argument("--workers", type=int, help="runs at a time, on one core each")
    options = parser.parse_args(argv)
    jobs = [Job(p, seed, options.steps) for p in options.parts for seed in range(options.seeds)]
    seeds = defaultdict(list)
    for figures in side_by_side(_do, jobs, options.workers) if options.workers else map(_do, jobs):
        for name, value in figures.items():
            seeds[name].append(value)
    return _report(seeds)


def _do(job: Job) -> Figures:
    figures: Figures = pkgutil.resolve_name(PARTS[job.part])(job.seed, job.steps)
    return figures


def _report(seeds: dict[str, list[float]]) -> Report:
    report = Report()
    for name, values in seeds.items():
        spread = f"± {(max(values) - min(values)) / 2:.3f}"
        report.figure(
            name, mean(values), spread, at_least=AT_LEAST.get(name), at_most=AT_MOST.get(name)
        )
    for name, better, worse, most in LOSSES:
        if better in seeds and worse in seeds:
            report.figure(name, mean(seeds[better]) - mean(seeds[worse]), at_most=most)
    return report
