import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

import requests

from benchmarks.support.installation import Installation
from benchmarks.support.report import Report
from benchmarks.support.routes import NOBODY, routes

TARGET_MS = 200
SHOWN = 8
REPEATS = 3

# Beside each route as it is, some with the filters that people use.
FILTERED = [
    "/p/{project}/frames/?section={section}",
    "/p/{project}/frames/?class={label_class}",
    "/p/{project}/frames/?annotator={user}",
    "/p/{project}/frames/?predicted={label_class}",
    "/p/{project}/frames/?min_score=0.999",
    "/p/{project}/frames/?state=in_review",
    "/p/{project}/frames/?lane=none",
    "/api/projects/{project}/frames/?section={section}",
    "/api/projects/{project}/frames/?survey={survey}&state=in_review",
    "/api/projects/{project}/revisions/?author={user}",
    "/api/projects/{project}/revisions/?section={section}",
    "/api/projects/{project}/revisions/?survey={survey}",
    "/api/projects/{project}/revisions/?status=withdrawn",
    "/api/projects/{project}/revisions/?frame={frame}",
]
AUDITED = [
    "/p/{project}/inspection/{survey}/",
    "/api/projects/{project}/surveys/{survey}/inspection/",
]
# Files that people save, which the target for pages does not cover.
DOWNLOADS = [
    "/api/schema/",
    "/api/projects/{project}/audits/{audit}/frames/",
    "/api/projects/{project}/statistics/reports/{report}",
]


def time_reads(
    site: Installation, objects: dict[str, Any], cookie: dict[str, str], name: str, report: Report
) -> None:
    paths = [r.path for r in routes() if r.read != NOBODY and "link" not in r.objects] + FILTERED
    times = _median_times(site, paths, objects, cookie)
    for path in DOWNLOADS:
        report.figure(f"{name}: download {_short(path)}", times.pop(path), "ms")
    _report(times, f"{name}: GET", report)


def time_audit(
    site: Installation, objects: dict[str, Any], cookie: dict[str, str], name: str, report: Report
) -> None:
    audit = site.call("benchmarks.everything.inside.open_audit", objects["survey"])
    _report(_median_times(site, AUDITED, objects, cookie), f"{name}: in an audit, GET", report)
    (expert,) = map(site.api, site.create_users({"auditor": "expert"}))
    ms, _ = _timed(partial(expert.post, f"audits/{audit}/finish/"))
    report.figure(f"{name}: closing the survey, with its list of frames", ms / 1000, "s")
    _timed(partial(expert.post, f"surveys/{objects['survey']}/reopen/"))


def time_writes(site: Installation, objects: dict[str, Any], name: str, report: Report) -> None:
    """The writes of a day's work, each in a state in which it succeeds."""
    (admin,) = map(site.api, site.create_users({"admin": "admin"}))
    samples: dict[str, list[float]] = {}

    def write(method: str, path: str, body: object, **ids: int) -> Any:
        ms, response = _timed(partial(admin.request, method, path.format(**ids), json=body))
        samples.setdefault(path, []).append(ms)
        return response.json() if response.content else None

    for turn in range(REPEATS):
        task, unwanted = write("POST", "workspace/claim/", {"count": 2})
        frame, held = task["frame"]["id"], {"assignment": task["assignment"], "shapes": []}
        write("POST", "workspace/leases/", {"renew": [task["assignment"]]})
        write("PUT", "workspace/frames/{frame}/draft/", held, frame=frame)
        answer = held | {"key": str(uuid4()), "class_ids": task["class_ids"]}
        label = write("POST", "workspace/frames/{frame}/submit/", answer, frame=frame)
        skip = {"assignment": unwanted["assignment"], "reason": "Too dark"}
        write("POST", "workspace/frames/{frame}/skip/", skip, frame=unwanted["frame"]["id"])
        write("POST", "revisions/{id}/review/", {"verdict": "confirmed"}, id=label["id"])
        write("POST", "classes/", {"name": f"kerb {turn}", "colour": "#123456"})
        write("PATCH", "classes/{id}/", {"guidance": str(turn)}, id=objects["label_class"])
        write("PATCH", "learning/settings/", {"labels_per_round": 60 + turn})
        write("POST", "jobs/{id}/cancel/", None, id=objects["job"])
    _report({path: statistics.median(ms) for path, ms in samples.items()}, f"{name}: write", report)


def _median_times(
    site: Installation, paths: list[str], objects: dict[str, Any], cookie: dict[str, str]
) -> dict[str, float]:
    with requests.Session() as browser:
        browser.trust_env = False
        browser.cookies.update(cookie)

        def median_ms(path: str) -> float:
            get = partial(browser.get, site.url + path.format(**objects), allow_redirects=False)
            return statistics.median(_timed(get)[0] for _ in range(REPEATS))

        return {path: median_ms(path) for path in paths}


def _timed(request: Callable[[], requests.Response]) -> tuple[float, requests.Response]:
    start = time.perf_counter()
    response = request()
    ms = (time.perf_counter() - start) * 1000
    if not response.ok:
        raise RuntimeError(f"{response.url} gave {response.status_code}: {response.text[:300]}")
    return ms, response


def _report(times: dict[str, float], name: str, report: Report) -> None:
    report.figure(f"{name}, median of {len(times)}", statistics.median(times.values()), "ms")
    for rank, path in enumerate(sorted(times, key=times.__getitem__, reverse=True)):
        if rank < SHOWN or times[path] > TARGET_MS:
            report.figure(f"{name} {_short(path)}", times[path], "ms", at_most=TARGET_MS)


def _short(path: str) -> str:
    return path.replace("/projects/{project}", "").replace("/p/{project}", "")
