"""A running installation with people at work, for faults to strike."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from benchmarks.faults.disks import SmallDisk
from benchmarks.faults.faults import Fault
from benchmarks.faults.work import TRAINING_STEPS, Work
from benchmarks.support.annotators import Crowd
from benchmarks.support.installation import Installation
from benchmarks.support.services import Postgres, Redis, wait_until

LABELS_PER_SECOND = 4  # from everyone together
LABELS_PER_ROUND = 400
SETTLING_SECONDS = 400


class Outcome(NamedTuple):
    harm: dict[str, list[str]]  # every list should be empty
    resumed: dict[str, int]  # by kind of job
    seconds: float


@dataclass
class Scene:
    site: Installation
    postgres: Postgres | None
    redis: Redis | None
    crowd: Crowd
    work: Work
    disks: dict[str, SmallDisk] = field(default_factory=dict)  # by what they hold
    removed: set[str] = field(default_factory=set)

    def endure(self, faults: list[Fault]) -> Outcome:
        with self.crowd:
            self.wait_for_labels(len(self.crowd.sessions))
            for fault in faults:
                with self.site.log_file.open("a") as log:
                    print(f"{time.strftime('%F %T')} FAULT {fault.name}", file=log)
                fault.strike(self)
                self.wait_for_labels(2)
                self.work.review_candidate()
        start = time.monotonic()
        self._settle()
        return self._audit(time.monotonic() - start)

    def wait_for_labels(self, more: int) -> None:
        wanted = len(self.crowd.labels) + more
        if self.work.frames - wanted < 25 * LABELS_PER_SECOND:
            self.site.run("import", self.work.write_survey())  # a command needs no broker
        wait_until(lambda: len(self.crowd.labels) >= wanted, "labelling to go on")

    def stored(self, name: str) -> Path:
        return self.site.data / "files" / name

    def _settle(self) -> None:
        """Nobody helps: the expert only goes on approving candidates, as on any day."""
        deadline = time.monotonic() + SETTLING_SECONDS
        while time.monotonic() < deadline:
            self.work.review_candidate()
            if not any(self.work.jobs(state=state) for state in ("queued", "running")):
                left = self.site.call("benchmarks.faults.inside.work_left", sorted(self.removed))
                if not any(left.values()):
                    return
            time.sleep(1)

    def _audit(self, seconds: float) -> Outcome:
        self.site.stop()
        acknowledged = self.site.folder / "acknowledged.json"
        acknowledged.write_text(json.dumps(self.crowd.labels))
        harm, resumed = self.site.call(
            "benchmarks.faults.inside.audit",
            str(acknowledged),
            self.work.frames,
            sorted(self.removed),
        )
        harm["times that not exactly one model was active"] = self.work.wrong_active_counts
        checked = json.loads(self.site.run("check", "--json", check=False).stdout)
        reported = {problem["file"] for problem in checked["problems"]}
        harm["files that `check` got wrong"] = sorted(reported ^ self.removed)
        return Outcome(harm, resumed, seconds)


@contextmanager
def scene(
    folder: Path, annotators: int, postgres: Postgres | None = None, redis: Redis | None = None
) -> Iterator[Scene]:
    env = {"FISSURA_IMPORT_ROOTS": str(folder / "surveys"), "FISSURA_LOG_LEVEL": "info"}
    env["OMP_NUM_THREADS"] = "1"  # on a crowded machine, threads mostly wait for each other
    with Installation(folder, postgres, redis, env) as site:
        roles = {"admin": "admin"} | {f"annotator{n}": "annotator" for n in range(annotators)}
        admin, *sessions = map(site.api, site.create_users(roles))
        work = Work(admin, folder / "surveys")
        site.run("import", work.write_survey())
        site.start()
        plan = {"steps": TRAINING_STEPS, "labels_per_round": LABELS_PER_ROUND}
        work.ask("PATCH", "learning/settings/", json=plan).raise_for_status()
        yield Scene(site, postgres, redis, Crowd(sessions, annotators / LABELS_PER_SECOND), work)
