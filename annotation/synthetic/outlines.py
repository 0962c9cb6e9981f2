"""Ragged lines and outlines around the origin, in metres."""

import numpy as np
from numpy.random import Generator
from scipy.spatial import Voronoi

from annotation.synthetic.canvas import Points


def ragged(rng: Generator, points: Points, roughness: float, rounds: int) -> Points:
    """Split each segment at a displaced midpoint, again and again."""
    for _ in range(rounds):
        steps = points[1:] - points[:-1]
        sideways = steps[:, ::-1] * (1, -1) * rng.normal(0, roughness, (len(steps), 1))
        finer = np.empty((2 * len(points) - 1, 2))
        finer[::2], finer[1::2] = points, points[:-1] + steps / 2 + sideways
        points = finer
    return points


def blob(rng: Generator, width: float, length: float, squareness: float = 0) -> Points:
    angles = np.linspace(0, 2 * np.pi, 11) + rng.uniform(0, 1)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    corners = np.sign(circle) * np.abs(circle) ** (1 - squareness)
    corners *= rng.uniform(0.72 + squareness / 4, 1.05, (len(angles), 1))
    corners[-1] = corners[0]
    return ragged(rng, corners * (width / 2, length / 2), 0.13 * (1 - squareness), 4)


def wandering(rng: Generator, length: float, heading: float) -> Points:
    """A line from the origin that keeps its heading (radians from across the road) overall."""
    angles = heading + rng.normal(0, 0.2, 6)
    steps = np.column_stack([np.cos(angles), np.sin(angles)]) * length / len(angles)
    return ragged(rng, np.vstack([(0, 0), steps.cumsum(axis=0)]), 0.17, 4)


def mesh(rng: Generator, width: float, length: float) -> list[Points]:
    """The edges of the small blocks into which fatigue breaks a wheel track."""
    block = rng.uniform(0.15, 0.22)
    columns, rows = np.meshgrid(np.arange(-6, 7), np.arange(-10, 11))
    centres = np.column_stack([columns.ravel(), rows.ravel()]) + rng.normal(0, 0.33, (rows.size, 2))
    cells = Voronoi(centres * (block, block * 1.4))
    edges = cells.vertices[[ridge for ridge in cells.ridge_vertices if -1 not in ridge]]
    # Every edge has its own seed, so that a grown mesh keeps the edges it had.
    seeds = rng.integers(2**31, size=len(edges))
    reach = np.hypot(*(edges / (width / 2, length / 2)).T).max(axis=0)
    kept = reach < rng.uniform(0.65, 1.3, len(edges))
    return [
        ragged(np.random.default_rng(seed), edge, 0.15, 3)
        for seed, edge in zip(seeds[kept], edges[kept], strict=True)
    ]
