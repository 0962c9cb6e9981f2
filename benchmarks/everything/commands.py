import time
from collections.abc import Callable
from functools import partial

import requests
from PIL import Image

from annotation.synthetic import road_frame
from benchmarks.support.installation import Installation
from benchmarks.support.report import Report

PHOTOS = 20
# Scoring the whole pool is left to the benchmark `rescoring` in installations larger than this.
MOST_FRAMES_TO_SCORE = 5000


def time_start(site: Installation, report: Report) -> None:
    seconds = sorted(_seconds(partial(site.run, "--help")) for _ in range(5))[2]
    report.figure("fissura --help", seconds, "s", at_most=0.3)
    with site:
        seconds = _seconds(lambda: requests.get(f"{site.start().url}/login/").raise_for_status())
    report.figure("First start to the login page", seconds, "s", at_most=8)


def time_commands(site: Installation, frames: int, name: str, report: Report) -> None:
    (site.folder / "photos").mkdir()
    for seed in range(PHOTOS):
        Image.fromarray(road_frame(seed, 1280, 720).pixels).save(site.folder / f"photos/{seed}.jpg")
    commands = [
        "import photos",
        "stats --json",
        "train --steps 10",
        "predict photos --out maps",
        *(["score"] if frames <= MOST_FRAMES_TO_SCORE else []),
        "export --format coco --out coco --no-images",
        "check",
        "backup backup.zip",
        "restore backup.zip --overwrite",
    ]
    for command in commands:
        report.figure(f"{name}: {command}", _seconds(partial(site.run, *command.split())), "s")


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
