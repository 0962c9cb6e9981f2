"""Line scans of two lengths, each in a fresh process, to show what their memory grows with."""

import time
from pathlib import Path

import numpy as np
from PIL import Image

from annotation.images.decode import decode
from benchmarks.support.report import Report
from benchmarks.support.roads import picture_of
from benchmarks.support.workers import side_by_side
from learning.engine.inference import predict
from learning.engine.model import load_model
from learning.engine.prediction import Prediction
from learning.engine.starter import STARTER_PATH

WIDTH = 5000
LENGTHS = (6000, 12_000)
SCANS = 8  # more than are ever read ahead


def report_scans(frame: Path, report: Report) -> None:
    pixels = decode(frame, grey=True)
    for length in LENGTHS:
        path = frame.with_name(f"scan-{length}.jpg")
        growth = [(0, length - pixels.shape[0]), (0, WIDTH - pixels.shape[1])]
        Image.fromarray(np.pad(pixels, growth, "reflect")).save(path, quality=85)
        [(seconds, megabytes)] = side_by_side(_score, [path], 1)
        report.figure(f"A scan of {WIDTH:,}×{length:,} on one core", seconds, "s")
        report.figure("    peak memory of the process", megabytes, "MB")


def _score(path: Path) -> tuple[float, float]:
    model, started = load_model(STARTER_PATH), time.perf_counter()
    for result in predict(model, [picture_of(path)] * SCANS):
        assert isinstance(result, Prediction)
    # `getrusage` would include the peak of the process that started this one.
    peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    return (time.perf_counter() - started) / SCANS, int(peak) / 1000
