"""The statistics pages of a running server: at rest, then while labelling and re-scoring go on."""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import requests

from benchmarks.support.installation import Installation
from benchmarks.support.report import Report
from benchmarks.support.services import Postgres, Redis, wait_until

INSIDE = "benchmarks.statistics.inside"
TARGET_MS = 200
ROUNDS = 5


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks statistics", description=__doc__)
    parser.add_argument("--frames", type=int, default=1_000_000)
    parser.add_argument("--rescore", type=int, default=10_000, help="frames a second, at most")
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL and Redis")
    options = parser.parse_args(argv)
    report = Report()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if options.postgres else None
        redis = stack.enter_context(Redis()) if options.postgres else None
        site = stack.enter_context(Installation(folder, postgres, redis))
        seeded = site.call(f"{INSIDE}.prepare", options.frames)
        browser = stack.enter_context(requests.Session())
        browser.trust_env = False
        browser.cookies.set("sessionid", seeded["session"])
        pages = {name: site.url + path for name, path in _pages(**seeded["ids"]).items()}
        site.start()
        _time(browser, pages, rounds=1)  # the server imports and compiles on first use
        _show(report, "At rest", _time(browser, pages, ROUNDS))

        del pages["API"]  # unlike a page, it waits until every new score is counted
        flag = folder / "busy"
        with ThreadPoolExecutor() as pool:
            load = pool.submit(site.call, f"{INSIDE}.keep_busy", str(flag), options.rescore)
            try:
                wait_until(lambda: flag.exists() or load.done(), "the writers to start")
                _show(report, "Busy", _time(browser, pages, ROUNDS))
            finally:
                flag.unlink(missing_ok=True)
        for name, rate in load.result().items():
            report.figure(f"Meanwhile, {name}", rate, "a second")
        wrong = site.call(f"{INSIDE}.wrong_totals")
        report.figure("Totals that differ from a count of the rows", wrong, at_most=0)
    return report


def _pages(section: int, road: int, crack: int) -> dict[str, str]:
    page, api = "/p/default/", "/api/projects/default/"
    return {
        "overview": f"{page}overview/",
        "sections": f"{page}sections/",
        "sections by cracks, last page": f"{page}sections/?sort=-frames_by_class.{crack}&page=9999",
        "sections by annotators": f"{page}sections/?view=work&sort=-annotators",
        "sections by lane and date": f"{page}sections/?view=area&lane=1&since=2020-01-01",
        "sections of one road": f"{page}sections/?view=predicted&road={road}",
        "roads": f"{page}sections/?by=road&sort=-damaged",
        "one section": f"{page}sections/{section}/",
        "its report": f"{page}sections/{section}/report/",
        "map": f"{page}map/",
        "the map's lines": f"{api}statistics/map/",
        "API": f"{api}statistics/?sort=-damaged",
    }


def _time(browser: requests.Session, pages: dict[str, str], rounds: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in pages}
    for _ in range(rounds):
        for name, url in pages.items():
            start = time.perf_counter()
            while b'id="counting"' in (answer := browser.get(url, allow_redirects=False)).content:
                pass  # a page that only says “counting” is no answer yet
            times[name].append((time.perf_counter() - start) * 1000)
            if answer.status_code != 200:
                raise RuntimeError(f"{url} answered {answer.status_code}.")
    return times


def _show(report: Report, phase: str, times: dict[str, list[float]]) -> None:
    for name, own in times.items():
        report.figure(f"{phase}: {name}, median", median(own), "ms", at_most=TARGET_MS)
    every = [one for own in times.values() for one in own]
    report.figure(f"{phase}: all requests, 95th percentile", quantiles(every, n=20)[-1], "ms")
