"""How fast surveys go in and labels come out. Commands are timed from their start to their exit."""

import argparse
import os
import shutil
import subprocess
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from PIL import Image

from annotation.synthetic import road_frame
from benchmarks.support.installation import Installation
from benchmarks.support.report import Report

FRAMES_PER_SECTION = 1000
LABELLED_SHARE = 0.1
TIMED_FORMATS = ("coco", "cvat", "voc", "yolo", "masks")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=1500)
    parser.add_argument("--pool", type=int, default=1_000_000, help="a tenth of it is labelled")
    options = parser.parse_args(argv)
    report = Report()
    with TemporaryDirectory() as scratch, Installation(Path(scratch)) as site:
        folder = Path(scratch) / "photos"
        report.figure("Size of a 1080p JPEG", _write_photos(folder, options.images) / 1000, "kB")
        site.run("stats")  # sets the data folder up
        into_empty = _import(site, folder, "Empty pool", options.images, report)
        site.run("undo-import", 1)
        sections = site.call("benchmarks.transfer.fill_pool", options.pool)
        into_full = _import(site, folder, f"Pool of {options.pool:,}", options.images, report)
        # CPU time, and a tenth to spare, since two runs of one import differ by that much.
        ratio = into_full.cpu_seconds / into_empty.cpu_seconds
        report.figure("CPU time of import, full pool against empty", ratio, "×", at_most=1.1)
        _export(site, sections, report)
    return report


def _write_photos(folder: Path, count: int) -> int:
    folder.mkdir()
    Image.fromarray(road_frame(0, 1920, 1080).pixels).save(jpeg := BytesIO(), "JPEG", quality=90)
    rows = ["file,road,section,station_m"]
    for number in range(count):
        (folder / f"{number}.jpg").write_bytes(jpeg.getvalue() + f"{number}".encode())
        rows.append(f"{number}.jpg,Timed,{number // FRAMES_PER_SECTION},{number * 2}")
    (folder / "manifest.csv").write_text("\n".join(rows))
    return len(jpeg.getvalue())


def fill_pool(frames: int) -> list[str]:
    """Runs inside the installation, and returns the names of the sections."""
    from benchmarks.support.seeding import seed
    from fissura.accounts.projects import find_project

    project, sections = find_project(None), max(frames // FRAMES_PER_SECTION, 1)
    seed(project, frames, sections, labelled=LABELLED_SHARE, scored=False)
    return list(project.sections.values_list("name", flat=True))


def _import(site: Installation, folder: Path, survey: str, count: int, report: Report) -> Cost:
    cost = _cost(site, "import", folder, "--survey", survey)
    if f"added {count:,} frames and 0 labels to the survey “{survey}”" not in site.log:
        raise RuntimeError(f"The import lost frames:\n{site.log}")
    rate = count / cost.seconds
    report.figure(f"{survey}: import, verified and copied", rate, "frames/s", at_least=150)
    return cost


def _export(site: Installation, sections: list[str], report: Report) -> None:
    def export(name: str, *filters: str) -> tuple[int, Cost]:
        out = site.folder / "out"
        cost = _cost(site, "export", "--format", name, "--out", out, "--no-images", *filters)
        frames = (out / "coverage.jsonl").read_bytes().count(b"\n")
        shutil.rmtree(out)
        return frames, cost

    costs = {}
    for name in TIMED_FORMATS:
        frames, costs[name] = export(name)
        report.figure(f"Export {frames:,} frames as {name}", costs[name].seconds, "s", at_most=30)
    tenth = [f"--section={name}" for name in sections[::10]]
    frames, small = export("coco", *tenth)
    report.figure(f"Peak memory of coco, {frames:,} frames", small.megabytes, "MB")
    # SQLite's page cache, of up to 64 MB, fills as more is read; nothing else may grow.
    report.figure(
        "Peak memory of coco, all frames",
        costs["coco"].megabytes,
        "MB",
        at_most=small.megabytes + 70,
    )


def _cost(site: Installation, *arguments: object) -> Cost:
    os.sync()  # so that it does not wait for what the step before has written
    started = time.perf_counter()
    process = site.spawn(*arguments)
    watched, peak, cpu_seconds = psutil.Process(process.pid), 0, 0.0
    # Sampled, because the peak that Linux reports for a child starts at its parent's size.
    while process.poll() is None:
        peak, cpu_seconds = max(peak, watched.memory_info().rss), sum(watched.cpu_times()[:2])
        time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args, site.log)
    return Cost(time.perf_counter() - started, cpu_seconds, peak / 2**20)
