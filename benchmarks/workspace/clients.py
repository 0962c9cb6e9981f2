"""Annotators as scripts, over HTTP."""

import math
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from uuid import uuid4

from benchmarks.support.installation import Account, Api
from benchmarks.workspace.sites import Site

_WARM_UP_ROUNDS = 20
_RACE_ROUNDS = 15


def claim_and_submit_times(sites: Sequence[Site], rounds: int) -> list[list[float]]:
    """Milliseconds, by site. The sites take turns, so that the machine treats them alike."""
    apis = [site.installation.api(site.people[0]) for site in sites]
    times: list[list[float]] = [[] for _ in sites]
    for _ in range(_WARM_UP_ROUNDS + rounds):
        for api, taken in zip(apis, times, strict=True):
            start = time.perf_counter()
            _accept_next(api)
            taken.append(1000 * (time.perf_counter() - start))
    return [taken[_WARM_UP_ROUNDS:] for taken in times]


def race(site: Site) -> list[int]:
    """Every frame that was handed out while all the site's people worked flat out."""

    def work(person: Account) -> list[int]:
        api = site.installation.api(person)
        return [_accept_next(api) for _ in range(_RACE_ROUNDS)]

    with ThreadPoolExecutor(len(site.people)) as pool:
        return [frame for frames in pool.map(work, site.people) for frame in frames]


def crowded_frame(site: Site, shapes: int) -> int:
    """Labels a frame with this many outlines, lines and boxes."""
    api, chance = site.installation.api(site.people[0]), random.Random(0)
    task = _claim(api)
    _submit(api, task, [_random_shape(chance, task) for _ in range(shapes)])
    return int(task["frame"]["id"])


def _accept_next(api: Api) -> int:
    task = _claim(api)
    _submit(api, task, task["suggestions"]["shapes"])
    return int(task["frame"]["id"])


def _claim(api: Api) -> Any:
    response = api.post("workspace/claim/", json={})
    response.raise_for_status()
    return response.json()[0]


def _submit(api: Api, task: Any, shapes: list[Any]) -> None:
    body = {name: task[name] for name in ("assignment", "class_ids")}
    body |= {"key": str(uuid4()), "shapes": shapes}
    api.post(f"workspace/frames/{task['frame']['id']}/submit/", json=body).raise_for_status()


def _random_shape(chance: random.Random, task: Any) -> dict[str, Any]:
    x, y = (chance.uniform(60, task["frame"][side] - 60) for side in ("width", "height"))
    radii = [chance.uniform(25, 50) for _ in range(12)]
    ring = [[x + r * math.cos(n / 2), y + r * math.sin(n / 2)] for n, r in enumerate(radii)]
    geometry: dict[str, Any] = chance.choice(
        [
            {"kind": "polygon", "points": ring},
            {"kind": "polyline", "points": ring[:7], "width": 6},
            {"kind": "box", "points": [ring[1], ring[8]]},
        ]
    )
    return geometry | {"class_id": chance.choice(task["class_ids"])}
