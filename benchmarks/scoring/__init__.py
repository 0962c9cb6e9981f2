"""Frames a second from 1920×1080 JPEGs on disk, against two baselines with equal threads."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scoring import baselines
from benchmarks.scoring.engine import engine_rate, shared_rate, warm_up, write_frames
from benchmarks.scoring.scans import report_scans
from benchmarks.support.report import Report
from learning.engine.model import load_model
from learning.engine.network import best_device
from learning.engine.starter import STARTER_PATH


def run(argv: list[str]) -> Report:
    on_gpu = best_device().type == "cuda"
    parser = argparse.ArgumentParser(prog="benchmarks scoring", description=__doc__)
    parser.add_argument("--frames", type=int, default=6000 if on_gpu else 600)
    parser.add_argument("--engine", action="store_true", help="only the part without Django")
    parser.add_argument("--workers", type=int, default=4, help="processes that share a GPU")
    options = parser.parse_args(argv)
    report = Report()
    # The starter has the network that meets the quality target, with all six default classes.
    model = load_model(STARTER_PATH)
    with TemporaryDirectory() as folder:
        images = write_frames(Path(folder, "frames"), options.frames)
        warm_up(model, images)
        rate, stored = engine_rate(model, images)
        report.figure("Engine alone", rate, "frames/s")
        if on_gpu:
            shared = shared_rate(images, options.workers)
            report.figure(f"Engine, {options.workers} processes", shared, "frames/s", at_least=1000)
        report.figure("Map and embedding", stored, "B/frame", at_most=4000)
        if not options.engine:
            from benchmarks.scoring import product

            rate = product.stored_rate(Path(folder))
            report.figure("To stored priorities and suggestions", rate, "frames/s")
        for name, baseline, least in [
            ("ASINVOS net", baselines.asinvos_rate(images[:3]), 100),
            ("dense ResNet-18", baselines.resnet_rate(images[:4]), 20),
        ]:
            report.figure(f"{name}, forward pass alone", baseline, "frames/s")
            report.figure(
                f"Against the {name}", rate / baseline, "×", at_least=None if on_gpu else least
            )
        if not on_gpu:
            report_scans(images[0], report)
    return report
