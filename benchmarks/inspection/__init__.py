"""How many frames are never opened, audits included, when surveys are closed as advised."""

import argparse
from pathlib import Path

import numpy as np

from annotation.geometry.masks import Mask
from benchmarks.inspection.scores import Scores, demo_scores, tile_scores
from benchmarks.inspection.simulation import Outcome, finish_survey, least_opened
from benchmarks.support.report import Report
from learning.engine.metrics import curve
from learning.engine.model import load_model
from learning.engine.starter import STARTER_PATH

RECALLS = (0.8, 0.9, 0.95)
DAMAGED_SHARE = 0.05
NEVER_OPENED_TARGETS = {0.9: 70}


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="benchmarks inspection", description=__doc__)
    parser.add_argument("--frames", type=int, default=20_000)
    parser.add_argument("--runs", type=int, default=30, help="surveys for each figure")
    parser.add_argument(
        "--model", type=Path, default=STARTER_PATH, help="not trained on dnit-rs386"
    )
    options = parser.parse_args(argv)
    model, report, rng = load_model(options.model), Report(), np.random.default_rng(0)

    real = tile_scores(model)
    report.figure("Real tiles: AP of the model", curve(*real).average_precision)
    for recall in RECALLS:
        surveys = [_resampled(real, options.frames, rng) for _ in range(options.runs)]
        outcomes = [finish_survey(survey, recall, rng) for survey in surveys]
        title = f"Real tiles, {recall:.0%} recall"
        _report(report, title, outcomes, recall, NEVER_OPENED_TARGETS.get(recall))
        best = 100 - 100 * np.mean([least_opened(survey, recall) for survey in surveys[:10]])
        report.figure(f"{title}: never opened with hindsight", float(best), "%")

    demo = demo_scores(model)
    as_driven = demo.damaged[np.argsort(-demo.scores)]
    for recall in RECALLS:
        for title, survey in (
            ("the demo", as_driven),
            (f"{options.frames:,} frames", _resampled(demo, options.frames, rng)),
        ):
            share = np.mean([finish_survey(survey, recall, rng).never_opened for _ in range(5)])
            report.figure(
                f"Synthetic, {title}, {recall:.0%} recall: never opened", 100 * float(share), "%"
            )
    return report


def _resampled(source: Scores, frames: int, rng: np.random.Generator) -> Mask:
    """Whether each frame of a made-up survey is damaged, in the inspect order."""
    damaged = rng.permutation(np.arange(frames) < DAMAGED_SHARE * frames)
    scores = np.where(
        damaged,
        rng.choice(source.scores[source.damaged], frames),
        rng.choice(source.scores[~source.damaged], frames),
    )
    return damaged[np.argsort(-scores, kind="stable")]


def _report(
    report: Report, title: str, outcomes: list[Outcome], recall: float, target: float | None
) -> None:
    never_opened = 100 * float(np.mean([outcome.never_opened for outcome in outcomes]))
    report.figure(f"{title}: never opened", never_opened, "%", at_least=target)
    if not (audited := [outcome.looks for outcome in outcomes if outcome.looks]):
        return
    first = [looks[0] for looks in audited]
    report.figure(f"{title}: first audit", float(np.mean([look.size for look in first])), "frames")
    excess = max(look.size / max(look.smallest, 1) for look in first)
    report.figure(f"{title}: over the exact minimum, at worst", excess, "×", at_most=1.2)
    passed = np.mean([look.claimed_recall >= recall for look in first])
    report.figure(f"{title}: first audits passed", 100 * float(passed), "%")
    held = np.mean([all(x.claimed_recall <= x.true_recall for x in looks) for looks in audited])
    report.figure(f"{title}: every bound held", 100 * float(held), "%")
