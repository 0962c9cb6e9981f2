"""How often the verdict on a candidate is right: in simulations, and with trained models."""

import argparse
import os
from itertools import permutations, starmap
from statistics import mean

from benchmarks.support.report import Report
from benchmarks.verdict import simulated
from learning.approval.paired import paired_test
from learning.engine.metrics import Counts


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks verdict", description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for each simulation")
    parser.add_argument("--seeds", type=int, default=0, help="models to train, 2 or more")
    parser.add_argument("--steps", type=int, default=400, help="for each of them")
    options, report = parser.parse_args(argv), Report()
    for stretches in (3, 5, 10, 20, 60):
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
    from benchmarks.verdict.trained import resampled, train_models  # only this part needs torch

    equals, hasty, shuffled = train_models(seeds, steps, len(os.sched_getaffinity(0)))
    pairs = list(permutations(equals, 2))
    report.figure("Trained: largest F1 gain from another seed", max(starmap(_gain, pairs)))
    better = mean(each.is_better for pair in pairs for each in resampled(*pair, 20, 40))
    report.figure("Trained: another seed called better, 20 stretches", 100 * better, "%", at_most=5)
    for model in equals:
        better = mean(each.is_better for each in resampled(model, hasty, 20, 200))
        name = f"Trained: gain of {_gain(model, hasty):.3f} F1 called better, 20 stretches"
        report.figure(name, 100 * better, "%")
    worse = mean(paired_test(shuffled, model).is_worse for model in equals)
    report.figure("Trained: shuffled labels called worse", 100 * worse, "%", at_least=100)


def _gain(candidate: list[Counts], baseline: list[Counts]) -> float:
    return paired_test(candidate, baseline).gain
