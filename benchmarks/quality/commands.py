"""The patch protocol as a user would run it: import, train --from-scratch, predict."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from annotation.geometry.raster import Window
from annotation.images.decode import decode
from benchmarks.support import roads
from benchmarks.support.data import ROAD_DATA
from benchmarks.support.installation import Installation
from benchmarks.support.judging import Figures, before_and_after, figures_of, judged
from learning.engine.model import Model, load_model
from learning.engine.patches import PATCH, Samples, answers, joined, map_samples


def through_commands(seed: int, steps: int | None) -> Figures:
    with TemporaryDirectory() as folder:
        fissura, maps = Installation(Path(folder)), Path(folder, "maps")
        fissura.run("import", ROAD_DATA / "dnit-df")
        trained, seconds = _train(fissura, seed, steps, "--from-scratch", "--approve")
        fissura.run("predict", ROAD_DATA / "dnit-rs386" / "images", "--out", maps)
        samples = joined(_samples(image, maps) for image in roads.image_paths("dnit-rs386"))
        model = _newest_model(fissura)
        return {
            # `predict` writes one map for all classes, so those come from the model's file.
            **judged("masks", model, roads.masked_set("dnit-rs386"), roads.CLASSES),
            **figures_of("masks", samples, trained["threshold"]),
            "masks: seconds for `fissura train`": seconds,
            **(_continued(fissura, model, steps) if seed == 0 else {}),
        }


def _continued(fissura: Installation, first: Model, steps: int | None) -> Figures:
    fissura.run("import", ROAD_DATA / "cracksc")
    _, seconds = _train(fissura, 0, steps)
    untrained = set(fissura.call(f"{__name__}.held_out_files"))
    old, new = (
        [roads.masked_example(p, classes) for p in roads.image_paths(name) if p.name in untrained]
        for name, classes in [("dnit-df", roads.CLASSES), ("cracksc", [roads.CRACK])]
    )
    figures = before_and_after(first, _newest_model(fissura), old, new)
    return figures | {"continued: seconds for `fissura train`": seconds}


def held_out_files() -> list[str]:
    """Runs inside the installation."""
    from annotation.roads.models import Frame
    from annotation.stretches.models import FrameRole

    held_out = Frame.objects.filter(role__in=[FrameRole.CALIBRATE, FrameRole.TEST])
    return [Path(path).name for path in held_out.values_list("path", flat=True)]


def _newest_model(fissura: Installation) -> Model:
    return load_model(max(fissura.data.rglob("*.safetensors"), key=lambda p: p.stat().st_mtime))


def _train(fissura: Installation, seed: int, steps: int | None, *flags: str) -> tuple[Any, float]:
    started = time.perf_counter()
    trained = fissura.json("train", "--seed", seed, *flags, *(["--steps", steps] if steps else []))
    return trained, time.perf_counter() - started


def _samples(image: Path, maps: Path) -> Samples:
    probability = decode(maps / f"{image.stem}.png")
    height, width = (side // PATCH * PATCH for side in probability.shape)
    truths = answers(roads.masked_example(image), roads.CLASSES, Window(0, 0, width, height))
    return map_samples(probability, *truths[None])
