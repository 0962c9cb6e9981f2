"""An admin's everyday work, which keeps jobs of every kind going."""

import time
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import requests
from PIL import Image

from annotation.synthetic import road_frame
from benchmarks.support.installation import Api
from benchmarks.support.services import wait_until

FRAMES_PER_SURVEY = 150
TRAINING_STEPS = 10
PATIENCE_SECONDS = 600


class Work:
    def __init__(self, api: Api, surveys: Path) -> None:
        self.api, self.surveys = api, surveys
        self.frames = 0
        self.wrong_active_counts: list[int] = []
        self._struck: set[tuple[int, str]] = set()
        self._pictures = list(_pictures())

    def write_survey(self) -> Path:
        folder = self.surveys / f"survey-{self.frames // FRAMES_PER_SURVEY}"
        folder.mkdir(parents=True)
        for number in range(self.frames, self.frames + FRAMES_PER_SURVEY):
            # Decoders ignore what follows the picture, so this only makes each file distinct.
            data = self._pictures[number % len(self._pictures)] + str(number).encode()
            (folder / f"{number:06}.jpg").write_bytes(data)
        self.frames += FRAMES_PER_SURVEY
        return folder

    def start(self, kind: str) -> None:
        if kind == "import":
            draft = self.ask("POST", "imports/", json={"folder": str(self.write_survey())}).json()
            self.ask("POST", f"imports/{draft['id']}/start/", json={})
        else:
            self.ask("POST", f"learning/{kind}/")

    def wait_until_running(self, kind: str) -> None:
        def is_running() -> bool:
            jobs = self.jobs(kind=kind)
            if _attempts(jobs) - self._struck:
                return True
            if all(job["finished_at"] for job in jobs):
                self.review_candidate()
                self.start(kind)
            else:
                time.sleep(0.2)  # or these requests would slow the job that is ahead in line
            return False

        wait_until(is_running, f"a job of the kind {kind} to run", PATIENCE_SECONDS)

    def note_struck(self, *kinds: str) -> None:
        """A job whose worker was killed still says that it runs, so only a new start counts."""
        self._struck |= _attempts(job for job in self.jobs(state="running") if job["kind"] in kinds)

    def review_candidate(self) -> None:
        """Approve whatever candidate is ready, and count the active models."""
        models = self.ask("GET", "models/").json()["results"]
        if (active := sum(model["is_active"] for model in models)) != 1:
            self.wrong_active_counts.append(active)
        for number in [model["number"] for model in models if model["state"] == "candidate"]:
            if report := self.ask("GET", f"models/{number}/report/"):
                decision = {"report": report.json()["id"], "comment": "Approved by a benchmark."}
                self.ask("POST", f"models/{number}/approve/", json=decision)

    def jobs(self, **filters: str) -> list[dict[str, Any]]:
        return list(self.ask("GET", "jobs/", params=filters | {"limit": 20}).json()["results"])

    def ask(self, method: str, url: str, **options: Any) -> requests.Response:
        def answer() -> list[requests.Response]:
            try:
                response = self.api.request(method, url, **options)
            except requests.RequestException:
                return []
            return [response] if response.status_code < 500 else []

        return wait_until(answer, f"an answer to {method} {url}")[0]


def _attempts(jobs: Iterable[dict[str, Any]]) -> set[tuple[int, str]]:
    return {(job["id"], job["started_at"]) for job in jobs if job["state"] == "running"}


def _pictures() -> Iterator[bytes]:
    for seed in range(16):
        output = BytesIO()
        Image.fromarray(road_frame(seed, 256, 160).pixels).save(output, "JPEG")
        yield output.getvalue()
