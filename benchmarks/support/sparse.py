"""The sparse pool: tiles of the lane, thinned to a real survey's share of damage."""

import csv
from functools import cache, partial
from itertools import groupby

import numpy as np

from benchmarks.support import roads
from benchmarks.support.data import ROAD_DATA
from learning.engine.examples import Example, Picture
from learning.engine.simulation import PoolFrame

TILE = 128
SOURCES = {"pool": "dnit-df", "test": "dnit-rs386"}


@cache
def tiles(name: str) -> list[PoolFrame]:
    """The tiles of "pool" or "test", each as a frame of its own."""
    with (ROAD_DATA / "sparse" / f"{name}.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    places = roads.places(SOURCES[name])
    found = []
    for stem, corners in groupby(rows, key=lambda row: row["frame"]):
        image = ROAD_DATA / SOURCES[name] / "images" / f"{stem}.jpg"
        pixels, mask = roads.picture_of(image).read(), roads.read_mask(image)
        for corner in corners:
            x, y = int(corner["x"]), int(corner["y"])
            part = np.s_[y : y + TILE, x : x + TILE]
            picture = Picture(partial(np.asarray, pixels[part].copy()))
            example = Example(picture, [roads.mask_label(mask[part], roads.CLASSES)])
            found.append(PoolFrame(example, *places[stem]))
    return found
