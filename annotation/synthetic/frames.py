from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from annotation.synthetic import scenery
from annotation.synthetic.canvas import WIDTH_M, Canvas
from annotation.synthetic.damage import CLASSES, FORMS, Damage, paint_damage


class RoadFrame(NamedTuple):
    pixels: NDArray[np.uint8]  # rows × columns × RGB
    mask: NDArray[np.uint8]  # 0 is intact, n is CLASSES[n - 1]


def road_frame(
    seed: int, width: int = 640, height: int = 360, classes: Sequence[str] | None = None
) -> RoadFrame:
    """One lane's width of road with one damage for each name in `classes`.

    An empty `classes` gives an intact frame; None draws up to three classes by lot.
    """
    rng = np.random.default_rng(seed)
    if classes is None:
        classes = [CLASSES[i] for i in rng.choice([0, 0, 0, 1, 2, 3, 4, 5], rng.integers(4))]
    station, length = rng.uniform(10, 500), WIDTH_M * height / width
    # Each damage has its own strip of the lane, so that none hides another.
    strips = (rng.permutation(len(classes)) + rng.uniform(0.3, 0.7, len(classes))) / len(classes)
    damages = [
        Damage(
            form=rng.choice([form for form, (of_class, _) in FORMS.items() if of_class == name]),
            across=WIDTH_M * (0.05 + 0.9 * strip),
            along=station + length * rng.uniform(0.25, 0.75),
            seed=int(rng.integers(2**31)),
        )
        for name, strip in zip(classes, strips, strict=True)
    ]
    return photograph(Canvas.blank(width, height, station, grain=seed), damages, day=seed)


def photograph(canvas: Canvas, damages: Iterable[Damage], day: int) -> RoadFrame:
    """The road as a camera sees it. Light and shadows depend on the day."""
    scenery.paint_asphalt(canvas)
    scenery.paint_markings(canvas)
    scenery.paint_stains(canvas)
    paint_damage(canvas, damages)
    scenery.paint_shadows(canvas, day)
    exposure = 255 * np.random.default_rng(day).uniform(0.95, 1.12)
    vignette = 1 - 0.12 * (canvas.across() / WIDTH_M * 2 - 1) ** 2
    green = canvas.tone * (exposure * vignette)
    tint = green * canvas.warmth
    planes = [cv2.add(green, shift, dtype=cv2.CV_8U) for shift in (tint * 0.8, tint * 0, -tint)]
    return RoadFrame(np.asarray(cv2.merge(planes), dtype=np.uint8), canvas.mask)
