"""Simulated annotators, who use the API as the workspace does."""

import random
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, Self
from uuid import uuid4

import requests

from benchmarks.support.installation import Api

PATIENCE_SECONDS = 180


class Label(NamedTuple):
    """One that the server acknowledged."""

    key: str
    frame: int
    shapes: int


class Crowd:
    """Each annotator labels a frame every `seconds`, for as long as the `with` block lasts."""

    def __init__(self, sessions: list[Api], seconds: float) -> None:
        self.sessions, self.seconds = sessions, seconds
        self.labels: list[Label] = []
        self.waits: list[float] = []  # how long each request took, repeats included
        self.repeats = 0
        self._stopping = threading.Event()
        self._working: list[Future[None]] = []

    def __enter__(self) -> Self:
        self._pool = ThreadPoolExecutor(len(self.sessions))
        self._working = [self._pool.submit(self._work, *each) for each in enumerate(self.sessions)]
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._pool.shutdown()
        for work in self._working:
            work.result()

    def _work(self, number: int, api: Api) -> None:
        chance = random.Random(number)
        due = time.monotonic() + chance.uniform(0, self.seconds)
        while not self._stopping.wait(max(due - time.monotonic(), 0)):
            due = max(due + self.seconds, time.monotonic())
            claimed = self._insist(api, "POST", "workspace/claim/", {})
            claimed.raise_for_status()
            for task in claimed.json():
                self._label(api, task, chance)

    def _label(self, api: Api, task: dict[str, Any], chance: random.Random) -> None:
        frame = task["frame"]["id"]
        if not self._insist(api, "GET", f"frames/{frame}/image/").ok:
            skip = {"assignment": task["assignment"], "reason": "No image"}
            self._insist(api, "POST", f"workspace/frames/{frame}/skip/", skip)
            return
        label = Label(str(uuid4()), frame, shapes=chance.choice([0, 0, 1, 2]))
        answer = {
            "key": label.key,
            "assignment": task["assignment"],
            "class_ids": task["class_ids"],
            "shapes": [_box(task["class_ids"][0], chance) for _ in range(label.shapes)],
            "seconds": self.seconds,
        }
        self._insist(api, "POST", f"workspace/frames/{frame}/submit/", answer).raise_for_status()
        self.labels.append(label)

    def _insist(self, api: Api, method: str, url: str, body: object = None) -> requests.Response:
        """Repeat a request until the server answers it, as the workspace's outbox does."""
        start = time.monotonic()
        while time.monotonic() - start < PATIENCE_SECONDS:
            try:
                response = api.request(method, url, json=body)
                if response.status_code < 500:
                    self.waits.append(time.monotonic() - start)
                    return response
            except requests.RequestException:
                pass
            self.repeats += 1
            time.sleep(0.5)
        raise TimeoutError(f"{method} {url} went unanswered for {PATIENCE_SECONDS} s.")


def _box(class_id: int, chance: random.Random) -> dict[str, Any]:
    x, y = chance.randrange(100), chance.randrange(60)
    points = [[x, y], [x + 50, y + 50]]
    return {"kind": "box", "class_id": class_id, "points": points, "origin": "drawn"}
