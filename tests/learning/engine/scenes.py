"""Tiny scenes that a network learns in a few steps: dark lines are cracks, discs are potholes."""

import cv2
import numpy as np

from annotation.geometry.raster import Window, rasterise
from annotation.geometry.truth import Label
from learning.engine.evaluation import sampled
from learning.engine.examples import Example, LabelClass, Picture
from learning.engine.metrics import curve

CRACK, POTHOLE = LabelClass(11, "crack"), LabelClass(12, "pothole")
CLASSES = [CRACK, POTHOLE]
STEPS = 24


def scene(seed, shows=(CRACK,), width=256, height=192, covers=CLASSES):
    random = np.random.default_rng(seed)
    pixels = cv2.GaussianBlur(random.normal(140, 12, (height, width)), (0, 0), 0.7)
    shapes = []
    for each in shows:
        start = random.uniform(0.2, 0.8, 2) * (width, height)
        length, thickness = (1, 30) if each == POTHOLE else (45, 3)
        turn = random.uniform(0, np.pi)
        reach = length * np.array([np.cos(turn), np.sin(turn)])
        points = [(start - reach).tolist(), (start + reach).tolist()]
        shape = {"kind": "polyline", "class_id": each.id, "points": points, "origin": "drawn"}
        shapes.append(shape | {"width": thickness})
        pixels[rasterise(shapes[-1:], Window(0, 0, width, height))] *= 0.55
    grey = pixels.clip(0, 255).astype(np.uint8)
    return Example(Picture(lambda: grey), [Label(shapes, [each.id for each in covers])])


def scenes(count, first=0, **options):
    return [scene(seed, **options) for seed in range(first, first + count)]


def precision(model, name=None, shows=(CRACK,), classes=CLASSES):
    """Average precision on scenes that no test trains on."""
    samples = sampled(model, scenes(10, first=900, shows=shows), classes)[name]
    return curve(*samples).average_precision
