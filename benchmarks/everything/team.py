"""Fifty annotators at work while a newly approved model re-scores the pool."""

import time
from typing import Any

import numpy as np

from benchmarks.support.annotators import Crowd
from benchmarks.support.installation import Api, Installation
from benchmarks.support.report import Report
from benchmarks.support.services import wait_until

ANNOTATORS = 50
SECONDS_PER_FRAME = 2
SECONDS = 24


def time_team(site: Installation, objects: dict[str, Any], name: str, report: Report) -> None:
    roles = {"expert": "expert"} | {f"annotator{n}": "annotator" for n in range(ANNOTATORS)}
    expert, *sessions = map(site.api, site.create_users(roles))
    model = f"models/{objects['model']}/"
    decision = {"report": expert.get(model + "report/").json()["id"], "comment": "To re-score."}
    expert.post(model + "approve/", json=decision).raise_for_status()
    before = wait_until(lambda: _scored(expert), "re-scoring to begin", 300)
    with Crowd(sessions, SECONDS_PER_FRAME) as crowd:
        time.sleep(SECONDS)
    after = _scored(expert)

    median, slow = np.percentile(crowd.waits, [50, 95]) * 1000
    asked = ANNOTATORS / SECONDS_PER_FRAME
    name = f"{name}: {ANNOTATORS} annotators"
    report.figure(f"{name}, labels", len(crowd.labels) / SECONDS, "a second", at_least=0.95 * asked)
    report.figure(f"{name}, median request", median, "ms")
    report.figure(f"{name}, 95th percentile", slow, "ms", at_most=150)
    report.figure(f"{name}, failed requests", crowd.repeats, at_most=0)
    if after:  # a small pool may be finished by now
        report.figure(f"{name}, frames re-scored meanwhile", after - before, at_least=1)


def _scored(expert: Api) -> int:
    scoring = expert.get("learning/status/").json()["scoring"]
    return int(scoring["done"]) if scoring else 0
