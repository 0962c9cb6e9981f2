"""The shipped starter model: measure it for its card, or with --train make it anew first."""

import argparse
import hashlib
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from annotation import synthetic
from benchmarks.support import roads
from benchmarks.support.judging import judged
from benchmarks.support.report import Report
from learning.engine.examples import Example, LabelClass, Picture
from learning.engine.model import load_model
from learning.engine.provenance import fingerprint, record_trained_on
from learning.engine.starter import STARTER_PATH
from learning.engine.training import train

CLASSES = [LabelClass(value, name) for value, name in enumerate(synthetic.CLASSES, start=1)]
HELD_OUT_ROAD = "_DF_020_"
WIDTHS = (640, 960, 1280)
FIRST_SEED = 1_000_000  # far from the demo's


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="benchmarks starter", description=__doc__)
    parser.add_argument("--train", type=int, metavar="STEPS", help="replace the shipped model")
    steps = parser.parse_args(argv).train
    if steps:
        _train(steps)
    model, report = load_model(STARTER_PATH), Report()
    report.figure("Size", STARTER_PATH.stat().st_size / 1e6, "MB", at_most=2)
    tests = {
        "dnit-rs386": roads.masked_set("dnit-rs386"),
        "cracksc, held out": [roads.masked_example(p, [roads.CRACK]) for p in _cracksc()[-36:]],
        "generated": _generated(range(100)),
    }
    for name, examples in tests.items():
        for figure, value in judged(name, model, examples, CLASSES).items():
            report.figure(figure, value)
    return report


def _train(steps: int) -> None:
    dnit = roads.image_paths("dnit-df")
    taught = [path for path in dnit if HELD_OUT_ROAD not in path.name] + _cracksc()[:-54]
    held_out = [path for path in dnit if HELD_OUT_ROAD in path.name] + _cracksc()[-54:-36]
    model = train(
        _real(taught) + _generated(range(100, 450)),
        _real(held_out) + _generated(range(450, 520)),
        CLASSES,
        steps=steps,
    )
    model.save(STARTER_PATH)
    hashes = (hashlib.sha256(path.read_bytes()).hexdigest() for path in taught)
    record_trained_on(STARTER_PATH, map(fingerprint, hashes))


def _cracksc() -> list[Path]:
    return roads.image_paths("cracksc")


def _real(paths: list[Path]) -> list[Example]:
    # Patches, joints and bleeding count as absent here, though nobody looked for them. Left
    # unknown, they would be learnt from generated roads alone and fire at random on real ones.
    return [roads.masked_example(path, CLASSES) for path in paths]


def _generated(numbers: range) -> list[Example]:
    examples = []
    for number in numbers:
        width = WIDTHS[number % len(WIDTHS)]
        colour, mask = synthetic.road_frame(FIRST_SEED + number, width, width * 9 // 16)
        grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
        examples.append(
            Example(Picture(partial(np.array, grey)), [roads.mask_label(mask, CLASSES)])
        )
    return examples
