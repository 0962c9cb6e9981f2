"""How often the verdict on a candidate is right: in simulations, and with trained models."""

import argparse
import os
from statistics import mean

from benchmarks.support.report import Report
from benchmarks.verdict import simulated


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks verdict", description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for each simulation")
    parser.add_argument("--seeds", type=int, default=0, help="models to train, 2 or more")
    parser.add_argument("--steps", type=int, default=400, help="for each of them")
    options, report = parser.parse_args(argv), Report()
    for stretches in (3, 6, 10, 20, 60):
        better = simulated.equal_models(stretches, options.runs).better
        name = f"Equal model called better, {stretches} stretches"
        report.figure(name, 100 * better, "%", at_most=5)
    for stretches, least in ((10, None), (20, 80), (60, 80)):
        better = simulated.true_gain(0.05, stretches, options.runs).better
        name = f"Gain of 0.05 F1 called better, {stretches} stretches"
        report.figure(name, 100 * better, "%", at_least=least)
    worse = simulated.shuffled_labels(20, options.runs).worse
    report.figure("Shuffled labels called worse, 20 stretches", 100 * worse, "%", at_least=99)
    if options.seeds:
        _with_trained_models(options.seeds, options.steps, report)
    return report


def _with_trained_models(seeds: int, steps: int, report: Report) -> None:
    from benchmarks.verdict.trained import compare_trained  # only this part needs torch

    equal, shuffled = compare_trained(seeds, steps, len(os.sched_getaffinity(0)))
    report.figure("Trained: largest F1 gain from another seed", max(each.gain for each in equal))
    better = mean(each.is_better for each in equal)
    name = f"Trained: another seed called better, of {len(equal)} pairs"
    report.figure(name, 100 * better, "%", at_most=5)
    worse = mean(each.is_worse for each in shuffled)
    report.figure("Trained: shuffled labels called worse", 100 * worse, "%", at_least=100)
