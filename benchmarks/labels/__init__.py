"""How many labels each strategy needs, starting with no labels and no model."""

import argparse
import os
from itertools import islice

import numpy as np

from benchmarks.labels.curves import Trial, learning_curve
from benchmarks.support.report import Report
from benchmarks.support.workers import side_by_side
from learning.engine.gain import labels_needed
from learning.engine.strategies import DEFAULT_STRATEGY, STRATEGIES

SIZES = [20, 40, 80, 160, 400, 800, 1600, 3200]
TARGETS = {160: 0.62, 800: 0.70}
GOAL = 0.62
LEAST_SAVING = 5


def run(argv: list[str]) -> Report:
    options = _options(argv)
    sizes = [size for size in SIZES if size <= options.most]
    trials = [
        Trial(options.pool, strategy, sizes, seed, options.steps)
        for strategy in options.strategies
        for seed in range(options.seeds)
    ]
    curves = side_by_side(learning_curve, trials, options.workers)
    report, means = Report(), {}
    for strategy in options.strategies:
        qualities, damaged = np.array(list(islice(curves, options.seeds))).transpose(2, 1, 0)
        means[strategy] = qualities.mean(axis=1).tolist()
        targets = TARGETS if (options.pool, strategy) == ("tiles", DEFAULT_STRATEGY) else {}
        for size, seeds, found in zip(sizes, qualities, damaged, strict=True):
            name = f"{strategy}: AP at {size} labels ({found.mean():.0f} damaged)"
            report.figure(name, seeds.mean(), f"± {seeds.std():.3f}", at_least=targets.get(size))
    if options.pool == "tiles" and {DEFAULT_STRATEGY, "random"} <= means.keys():
        _report_saving(report, sizes, means[DEFAULT_STRATEGY], means["random"])
    return report


def _report_saving(
    report: Report, sizes: list[int], default: list[float], random: list[float]
) -> None:
    ours = labels_needed(sizes, default, GOAL) or np.inf
    theirs = labels_needed(sizes, random, GOAL)
    report.figure(f"Labels for AP {GOAL}: {DEFAULT_STRATEGY}", ours)
    report.figure(f"Labels for AP {GOAL}: random{'' if theirs else ', over'}", theirs or sizes[-1])
    report.figure("Saving", (theirs or sizes[-1]) / ours, "×", at_least=LEAST_SAVING)


def _options(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks labels", description=__doc__)
    parser.add_argument("--pool", choices=["tiles", "frames"], default="tiles")
    parser.add_argument(
        "--strategies",
        nargs="+",
        choices=[*STRATEGIES, "badge"],
        default=[DEFAULT_STRATEGY, "random"],
    )
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--most", type=int, default=800, help="labels in the last round")
    parser.add_argument("--steps", type=int, help="for each round; by default the trainer decides")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    return parser.parse_args(argv)
