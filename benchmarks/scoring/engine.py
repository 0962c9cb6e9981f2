"""From JPEGs on disk to packed maps and priorities, without Django."""

import time
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.synthetic import road_frame
from benchmarks.support.roads import picture_of
from learning.engine.inference import predict
from learning.engine.model import Model
from learning.engine.prediction import Prediction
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


def engine_rate(model: Model, images: Sequence[Path]) -> tuple[float, float]:
    """Frames a second, and the mean bytes that a frame's map and summary take."""
    started, stored = time.perf_counter(), 0
    for key, result in enumerate(predict(model, map(picture_of, images))):
        assert isinstance(result, Prediction)
        priority(result.summary, key)
        stored += len(pack_map(ProbabilityMap(result.maps, result.cell)))
        stored += len(result.summary.to_bytes())
    return len(images) / (time.perf_counter() - started), stored / len(images)
