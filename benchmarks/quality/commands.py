"""The patch protocol as a user would run it: import, train --from-scratch, predict."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from annotation.geometry.raster import Window
from annotation.images.decode import decode
from benchmarks.support import roads
from benchmarks.support.data import ROAD_DATA
from benchmarks.support.installation import Installation
from benchmarks.support.judging import Figures, figures_of, judged
from learning.engine.model import load_model
from learning.engine.patches import PATCH, Samples, answers, joined, map_samples


def through_commands(seed: int, steps: int | None) -> Figures:
    with TemporaryDirectory() as folder:
        fissura, maps = Installation(Path(folder)), Path(folder, "maps")
        fissura.run("import", ROAD_DATA / "dnit-df")
        started = time.perf_counter()
        length = ["--steps", steps] if steps else []
        trained = fissura.json("train", "--from-scratch", "--approve", "--seed", seed, *length)
        seconds = time.perf_counter() - started
        fissura.run("predict", ROAD_DATA / "dnit-rs386" / "images", "--out", maps)
        samples = joined(_samples(image, maps) for image in roads.image_paths("dnit-rs386"))
        # `predict` writes one map for all classes, so those come from the model's file.
        model = load_model(
            max(fissura.data.rglob("*.safetensors"), key=lambda p: p.stat().st_mtime)
        )
    return {
        **judged("masks", model, roads.masked_set("dnit-rs386"), roads.CLASSES),
        **figures_of("masks", samples, trained["threshold"]),
        "masks: seconds for `fissura train`": seconds,
    }


def _samples(image: Path, maps: Path) -> Samples:
    probability = decode(maps / f"{image.stem}.png")
    height, width = (side // PATCH * PATCH for side in probability.shape)
    truths = answers(roads.masked_example(image), roads.CLASSES, Window(0, 0, width, height))
    return map_samples(probability, *truths[None])
