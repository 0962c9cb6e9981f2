"""From JPEGs on disk to packed maps and priorities, without Django."""

import time
from collections.abc import Sequence
from multiprocessing import get_context
from pathlib import Path
from threading import Barrier

from PIL import Image

from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.synthetic import road_frame
from benchmarks.support.roads import picture_of
from benchmarks.support.workers import side_by_side
from learning.engine.inference import predict
from learning.engine.model import Model, load_model
from learning.engine.prediction import Prediction
from learning.engine.starter import STARTER_PATH
from learning.engine.strategies import priority

DIFFERENT_FRAMES = 16


def write_frames(folder: Path, count: int) -> list[Path]:
    """Generated 1920×1080 colour JPEGs, three quarters of them damaged."""
    folder.mkdir()
    paths = [folder / f"{number:06}.jpg" for number in range(count)]
    for number, path in enumerate(paths):
        if number < DIFFERENT_FRAMES:
            Image.fromarray(road_frame(number, 1920, 1080)[0]).save(path, quality=85)
        else:  # bytes after the end of a JPEG make it another file with the same picture
            path.write_bytes(paths[number % DIFFERENT_FRAMES].read_bytes() + path.name.encode())
    return paths


def warm_up(model: Model, images: Sequence[Path]) -> None:
    engine_rate(model, images[: len(images) // 10 + 1])


def shared_rate(images: Sequence[Path], workers: int) -> float:
    """Frames a second in all, for several processes that each score every image."""
    with get_context("spawn").Manager() as manager:
        jobs = [(images, manager.Barrier(workers))] * workers
        return len(images) * workers / max(side_by_side(_seconds_from_barrier, jobs, workers))


def _seconds_from_barrier(job: tuple[Sequence[Path], Barrier]) -> float:
    (images, barrier), model = job, load_model(STARTER_PATH)
    warm_up(model, images)
    barrier.wait(timeout=120)
    return len(images) / engine_rate(model, images)[0]


def engine_rate(model: Model, images: Sequence[Path]) -> tuple[float, float]:
    """Frames a second, and the mean bytes that a frame's map and summary take."""
    started, stored = time.perf_counter(), 0
    for key, result in enumerate(predict(model, map(picture_of, images))):
        assert isinstance(result, Prediction)
        priority(result.summary, key)
        stored += len(pack_map(ProbabilityMap(result.maps, result.cell)))
        stored += len(result.summary.to_bytes())
    return len(images) / (time.perf_counter() - started), stored / len(images)
