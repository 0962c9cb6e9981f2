"""All that is not distress, including what detectors mistake for it: paint, stains and shadows."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from annotation.synthetic import outlines
from annotation.synthetic.canvas import LANE_M, WHEEL_TRACKS_M, WIDTH_M, Canvas, Points, ramp

_BLOCK_M = 4  # scattered things are drawn by lot for each block of road


def paint_asphalt(canvas: Canvas) -> None:
    rng = np.random.default_rng(canvas.grain)
    across = canvas.across()
    tracks = sum(np.exp(-(((across - track) / 0.36) ** 2)) for track in WHEEL_TRACKS_M)
    drip_line = np.exp(-(((across - WIDTH_M / 2) / 0.3) ** 2))
    verge = ramp(across, 3.3, WIDTH_M)
    mottle = canvas.clouds(1.6, 2.3, 1)
    profile = 1 + rng.uniform(0.05, 0.12) * tracks - 0.06 * drip_line + 0.06 * verge
    stones = canvas.stones(rng.uniform(0.009, 0.013)) * (rng.uniform(0.14, 0.19) - 0.035 * tracks)
    streaks = canvas.clouds(0.35, 25, 2) * (0.014 + 0.016 * tracks)
    canvas.tone[:] = rng.uniform(0.39, 0.49) * profile * (1 + stones + streaks + 0.032 * mottle)
    canvas.warmth[:] = rng.uniform(0, 0.025) + 0.035 * verge + 0.003 * mottle + 0.04 * stones


def paint_markings(canvas: Canvas) -> None:
    along = canvas.along()
    for centre, dashed in ((LANE_M[0] - 0.06, True), (LANE_M[1] + 0.06, False)):
        if area := canvas.around(np.array([(centre, along.min()), (centre, along.max())])):
            stones = area.stones(0.011)
            alpha = ramp(abs(area.across() - centre) - 0.002 * stones, 0.064, 0.057)
            if dashed:
                alpha *= area.along() % 6 < 3
            alpha *= ramp(area.clouds(0.4, 2, 3) * 0.6 + stones, -2.1, -0.6)
            area.cover(0.92 * alpha, 0.83 + 0.03 * stones, 0.025)


def paint_stains(canvas: Canvas) -> None:
    for rng, along in _blocks(canvas, canvas.grain):
        centre = np.array([rng.normal(WIDTH_M / 2, 0.3), along])
        for size in rng.exponential(0.035, rng.choice([0, 0, 2, 6])) + 0.02:
            drop = centre + rng.normal(0, (0.07, 0.4)) + outlines.blob(rng, size, size * 1.5)
            _darken(canvas, drop, rng.uniform(0.15, 0.4), size / 6)
        if rng.random() < 0.08:
            start = np.array([rng.choice(WHEEL_TRACKS_M), along - 2])
            _tyre_mark(canvas, start, rng.normal(0, 0.02))
        if rng.random() < 0.04:
            _manhole(canvas, centre)


def paint_shadows(canvas: Canvas, day: int) -> None:
    for rng, along in _blocks(canvas, canvas.grain, day):
        lot = rng.random()
        if lot < 0.16:
            _tree_shadow(canvas, np.array([rng.uniform(3.6, 4.6), along]), rng.uniform(1.2, 2))
        elif lot < 0.22:
            tip = along + rng.uniform(-1.5, 1.5)
            pole = np.array([(4.2, along), (4.2, along + 0.16), (-0.2, tip + 0.1), (-0.2, tip)])
            _darken(canvas, pole, 0.4, 0.018)


def _blocks(canvas: Canvas, *seed: int) -> Iterator[tuple[Generator, float]]:
    """For each block in or near sight, its own random numbers and a place along it."""
    first, last = canvas.along()[[-1, 0], 0] // _BLOCK_M
    for block in range(max(0, int(first) - 1), int(last) + 2):
        rng = np.random.default_rng([block, *seed])
        yield rng, (block + rng.random()) * _BLOCK_M


def _darken(canvas: Canvas, outline: Points, strength: float, softness: float) -> None:
    if area := canvas.around(outline):
        area.brighten(-strength * area.blur(area.fill(outline), softness))


def _tyre_mark(canvas: Canvas, start: Points, drift: float) -> None:
    if area := canvas.around(start + np.array([(0, 0), (0, 4)]), 0.6):
        run = area.along() - float(start[1])
        offset = area.across() - float(start[0]) - drift * run**2
        tread = ramp(abs(offset), 0.1, 0.08) * (0.75 + 0.25 * np.cos(offset * 150))
        area.brighten(-0.25 * tread * ramp(abs(run - 2), 2, 0.5))


def _manhole(canvas: Canvas, centre: Points) -> None:
    if area := canvas.around(centre[None], 0.4):
        x, y = area.across() - float(centre[0]), area.along() - float(centre[1])
        radius = np.hypot(x, y)
        studs = ramp(np.sin(x * 70) * np.sin(y * 70), 0, 0.4) * (radius < 0.26)
        iron = 0.27 + 0.1 * studs + 0.015 * area.stones(0.008) + 0.015 * area.clouds(0.3)
        area.cover(ramp(radius, 0.345, 0.335), iron, 0.09)
        area.brighten(-0.6 * ramp(abs(radius - 0.295), 0.011, 0.004))


def _tree_shadow(canvas: Canvas, centre: Points, radius: float) -> None:
    if area := canvas.around(centre[None], radius * 1.5):
        distance = np.hypot(area.across() - float(centre[0]), area.along() - float(centre[1]))
        leaves = area.blur(area.clouds(0.55, variant=4), 0.014)
        shade = ramp(2.6 * (1 - distance / radius) + 0.8 * leaves, -0.15, 0.45)
        shade *= ramp(distance, radius * 1.5, radius * 1.3)
        area.brighten(-0.42 * shade)
        area.warmth[:] -= 0.06 * shade
