"""The six default classes of distress. A mask's value is the class's place in CLASSES, from 1."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from annotation.synthetic import outlines
from annotation.synthetic.canvas import Canvas, Points, ramp
from annotation.synthetic.textures import Field

CLASSES = ("crack", "pothole", "inlaid patch", "applied patch", "open joint", "bleeding")
_REACH_M = 3  # no damage extends further from its centre


@dataclass(frozen=True)
class Damage:
    form: str  # a key of FORMS
    across: float
    along: float
    seed: int
    growth: float = 1.0  # the same damage, a year on, has a larger value

    @property
    def centre(self) -> Points:
        return np.array([self.across, self.along])


def paint_damage(canvas: Canvas, damages: Iterable[Damage]) -> None:
    order = list(FORMS)
    first, last = canvas.along()[[-1, 0], 0] + (-_REACH_M, _REACH_M)
    for damage in sorted(damages, key=lambda damage: order.index(damage.form)):
        if first < damage.along < last:
            FORMS[damage.form][1](canvas, damage, np.random.default_rng(damage.seed))


def _mark(canvas: Canvas, alpha: Field, damage: Damage) -> None:
    canvas.mask[alpha > 0.4] = CLASSES.index(FORMS[damage.form][0]) + 1


def _bleeding(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    size = np.array([rng.uniform(0.25, 0.38), rng.uniform(0.8, 1.5) * damage.growth])
    if area := canvas.around(damage.centre + np.array([-size, size]) * 1.4):
        across, along = area.across() - damage.across, area.along() - damage.along
        distance = np.hypot(across / float(size[0]), along / float(size[1]))
        stones = area.stones(0.009)
        film = 1 - distance**2 + 0.2 * area.clouds(0.3, 4, 11) * ramp(distance, 0, 0.7)
        alpha = ramp(film - 0.17 * stones, -0.15, 0.45)
        area.cover(0.8 * alpha, 0.2 + 0.018 * area.clouds(0.2, 9, 12) + 0.005 * stones, -0.04)
        _mark(area, ramp(film, -0.15, 0.45), damage)


def _inlaid_patch(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], dtype=float)
    corners *= rng.uniform((0.35, 0.4), (0.65, 1.0))
    outline = damage.centre + outlines.ragged(rng, corners, 0.006, 4)
    tone = rng.uniform(0.25, 0.33)
    if area := canvas.around(outline):
        alpha, stones = area.fill(outline), area.stones(0.007)
        area.cover(alpha, tone * (1 + 0.13 * stones + 0.05 * area.clouds(0.5, 3, 13)), -0.01)
        seam = area.blur(area.stroke([(outline, 0.022)]), 0.008)
        seam *= ramp(area.clouds(0.15, variant=14), -2.5, 0.8)
        area.cover(ramp(seam, 0.15, 0.7) * 0.85, 0.14 + 0.012 * stones, -0.03)
        _mark(area, np.maximum(alpha, seam), damage)


def _applied_patch(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    width, length = rng.uniform((0.6, 0.7), (1.0, 1.6))
    outline = damage.centre + outlines.blob(rng, width, length, squareness=0.4)
    tone = rng.uniform(0.2, 0.27)
    if area := canvas.around(outline, 0.15):
        stones = area.stones(0.013)
        heap = area.blur(area.fill(outline), 0.035)
        alpha = ramp(heap + 0.09 * stones * ramp(heap, 0, 0.1), 0.35, 0.5)
        area.cover(alpha, tone * (1 + 0.24 * stones + 0.08 * area.clouds(0.3, variant=15)), -0.02)
        area.brighten(1.1 * (heap - area.blur(area.moved(0.012).fill(outline), 0.035)))
        _mark(area, alpha, damage)


def _open_joint(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    half = rng.uniform(1.0, 1.8) * damage.growth
    line = damage.centre + outlines.ragged(rng, np.array([(0, -half), (0, half)]), 0.003, 3)
    if area := canvas.around(line, 0.15):
        trench = area.blur(area.stroke([(line, 0.022 * damage.growth)]), 0.014)
        trench *= ramp(abs(area.along() - damage.along), half * 1.1, half * 0.7)
        stones = area.stones(0.016)
        alpha = ramp(trench * (1 + 0.4 * area.clouds(0.12, 1, 16) - 0.2 * stones), 0.2, 0.5)
        area.brighten(0.3 * area.blur(alpha, 0.03))
        area.cover(alpha, 0.16 + 0.04 * stones + 0.03 * area.clouds(0.1, 2, 20), 0.06)
        _mark(area, alpha, damage)


def _cracks(canvas: Canvas, damage: Damage, lines: list[tuple[Points, float]]) -> None:
    lines = [(damage.centre + line, width * damage.growth) for line, width in lines]
    if area := canvas.around(np.vstack([line for line, _ in lines])):
        ink = area.stroke(lines)
        spalling = area.blur(ink, 0.005) * (area.clouds(0.07, variant=17) - 0.2)
        alpha = np.maximum(ink, ramp(spalling, 0.2, 0.45))
        depth = 0.62 + 0.11 * area.clouds(0.2, variant=18) - 0.09 * area.stones(0.009)
        lit_edge = area.moved(0.006).stroke(lines) * (1 - alpha)
        area.brighten(0.14 * lit_edge - 0.4 * area.blur(ink, 0.025))
        area.brighten(-alpha * depth.clip(0.25, 0.85))
        _mark(area, alpha, damage)


def _branching(rng: Generator, length: float, heading: float) -> list[tuple[Points, float]]:
    trunk = outlines.wandering(rng, length, heading)
    trunk -= trunk[len(trunk) // 2]
    width = rng.uniform(0.004, 0.008)
    lines = [(trunk, 0.003), (trunk[12:-12], width)]
    for fork in rng.integers(10, len(trunk) - 10, rng.integers(1, 5)):
        turn = rng.choice([-1, 1]) * rng.uniform(0.4, 1.0) + rng.choice([0, np.pi])
        twig = outlines.wandering(rng, length * rng.uniform(0.06, 0.22), heading + turn)
        lines.append((trunk[fork] + twig[::2], 0.003))
    return lines


def _long_crack(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    _cracks(canvas, damage, _branching(rng, rng.uniform(1.4, 3.2) * damage.growth, np.pi / 2))


def _cross_crack(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    _cracks(canvas, damage, _branching(rng, rng.uniform(1.2, 2.4) * damage.growth, 0))


def _alligator_crack(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    size = rng.uniform((0.8, 1.4), (1.1, 2.4)) * damage.growth
    edges = outlines.mesh(rng, *size)
    _cracks(
        canvas, damage, [(e, 0.0055 if np.hypot(*e[0] / size) < 0.25 else 0.003) for e in edges]
    )


def _pothole(canvas: Canvas, damage: Damage, rng: Generator) -> None:
    shape = outlines.blob(rng, *rng.uniform((0.3, 0.35), (0.55, 0.7)) * damage.growth)
    outline = damage.centre + shape
    if area := canvas.around(outline, 0.3):
        alpha = area.fill(outline)
        area.brighten(-0.35 * area.blur(alpha, 0.06))
        floor = area.blur(area.fill(damage.centre + shape * 0.68), 0.02)
        dust = floor * ramp(area.clouds(0.25, variant=19), -1.5, 1)
        gravel = 0.17 * area.stones(0.022) * (1.3 - dust) + 0.17 * area.stones(0.008)
        tone = (0.27 + 0.13 * dust) * (1 + gravel)
        area.cover(alpha, tone.astype(np.float32), (0.02 + 0.055 * dust).astype(np.float32))
        shade = 1 - area.blur(area.moved(0.04).fill(outline), 0.008)
        wall = 1 - area.blur(alpha, 0.012)
        area.brighten(-alpha * (0.6 * shade + 0.5 * wall).clip(max=0.8))
        area.brighten(0.3 * area.moved(0.008).fill(outline) * (1 - alpha))
        _mark(area, alpha, damage)


# Each form's class and painter, from the bottom layer to the top.
FORMS: dict[str, tuple[str, Callable[[Canvas, Damage, Generator], None]]] = {
    "bleeding": ("bleeding", _bleeding),
    "long crack": ("crack", _long_crack),
    "cross crack": ("crack", _cross_crack),
    "alligator crack": ("crack", _alligator_crack),
    "inlaid patch": ("inlaid patch", _inlaid_patch),
    "applied patch": ("applied patch", _applied_patch),
    "open joint": ("open joint", _open_joint),
    "pothole": ("pothole", _pothole),
}
