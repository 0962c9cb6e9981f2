"""Runs rows and seeds into a folder. What is already there is kept, so a second call resumes."""

import json
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import torch

from fissura.errors import InputError
from fissura.progress import Progress, silent
from learning.engine.paper.detectors import detector_for, frames_per_second
from learning.engine.paper.patchsets import DISTRESS_SHARES, Patches, load_patches, save_patches
from learning.engine.paper.plots import write_plots
from learning.engine.paper.report import markdown
from learning.engine.paper.results import Result, result_of
from learning.engine.paper.rows import ROWS
from learning.engine.paper.runs import Budget, Run


def default_patches() -> int:
    """About what the large networks get through in ten minutes of CPU, or seconds of GPU."""
    return 1_000_000 if torch.cuda.is_available() else 20_000


def device_name() -> str:
    if torch.cuda.is_available():
        return torch.cuda.get_device_name()
    return f"CPU, {torch.get_num_threads()} threads"


@dataclass(frozen=True)
class Comparison:
    folder: Path
    source: str  # names the data, in words
    budget: Budget

    def prepare(self, draw: Callable[[], Patches]) -> None:
        """Draw the patches, unless this comparison has been begun before."""
        settings = {"source": self.source, **self.budget._asdict()}
        record, patches = self.folder / "settings.json", self.folder / "patches"
        if not patches.is_dir():
            drawn = draw()
            (self.folder / "runs").mkdir(parents=True, exist_ok=True)
            record.write_text(json.dumps(settings), encoding="utf-8")
            save_patches(drawn, patches)
        elif not record.is_file() or json.loads(record.read_bytes()) != settings:
            raise InputError(
                f"{self.folder} holds a comparison with other data or another budget. "
                "Repeat its options to resume it, or choose another folder."
            )

    def run(
        self, rows: Sequence[str], seeds: int, jobs: int = 1, progress: Progress = silent
    ) -> dict[str, Result]:
        """Without `rows`, every row that the patches are large enough for."""
        patches = load_patches(self.folder / "patches")
        rows = _fitting(rows, side=patches["train"].pixels.shape[-1])
        # Seed by seed, so that an interrupted comparison has every row.
        todo = [(r, s) for s in range(seeds) for r in rows if not self._path(r, s).exists()]
        if jobs > 1:
            self._run_side_by_side(todo, jobs, progress)
        else:
            for row, seed in todo:
                self.run_one(row, seed, _titled(progress, f"{ROWS[row].title}, seed {seed}"))
        results = {
            row: result_of(
                [Run.load(self._path(row, seed)) for seed in range(seeds)],
                patches,
                self._speed(row),
            )
            for row in rows
        }
        write_plots(results, patches, self.folder)
        self.table_path.write_text(self._heading(patches) + markdown(results), encoding="utf-8")
        return results

    @property
    def table_path(self) -> Path:
        return self.folder / "results.md"

    def _heading(self, patches: Patches) -> str:
        sizes = ", ".join(f"{len(patches[split].labels):,} {split}" for split in DISTRESS_SHARES)
        return (
            f"Data: {self.source}. Patches: {sizes}.\n\nBudget for each run: "
            f"{self.budget.patches:,} patches or {self.budget.minutes:g} minutes "
            f"({device_name()}).\n\n"
        )

    def run_one(self, row: str, seed: int, progress: Progress = silent) -> None:
        patches = load_patches(self.folder / "patches")
        detector = detector_for(ROWS[row], seed)
        started = time.monotonic()
        seen = detector.fit(patches["train"], self.budget, progress)
        seconds = time.monotonic() - started
        scores = {}
        for split, (pixels, _) in patches.items():
            limit = len(patches["validation"].labels) if split == "train" else None
            scores[split] = detector.score(pixels[:limit].reshape(-1, *pixels.shape[-2:]))
        trials = np.array(detector.trial_errors, dtype=np.float32)
        Run(seen, seconds, scores, trials).save(self._path(row, seed))

    def _run_side_by_side(self, todo: list[tuple[str, int]], jobs: int, progress: Progress) -> None:
        threads = max(1, (os.cpu_count() or 1) // jobs)
        # CUDA does not survive a fork.
        with ProcessPoolExecutor(jobs, get_context("spawn"), _limit_threads, (threads,)) as pool:
            runs = [pool.submit(self.run_one, row, seed) for row, seed in todo]
            try:
                for done, run in enumerate(as_completed(runs), start=1):
                    run.result()
                    progress(done, len(runs), "Training")
            finally:
                pool.shutdown(cancel_futures=True)

    def _speed(self, row: str) -> float:
        """Measured after all training, when nothing else competes for the device."""
        path = self.folder / "runs" / f"{row}.speed"
        if not path.exists():
            path.write_text(str(frames_per_second(detector_for(ROWS[row], seed=0))))
        return float(path.read_text())

    def _path(self, row: str, seed: int) -> Path:
        return self.folder / "runs" / f"{row}.{seed}.npz"


def _fitting(asked: Sequence[str], side: int) -> list[str]:
    fitting = [name for name, row in ROWS.items() if row.patch <= side]
    if too_large := [name for name in asked if name not in fitting]:
        raise InputError(f"Patches of {side} px are too small for {', '.join(too_large)}.")
    return [name for name in fitting if name in asked or not asked]


def _limit_threads(threads: int) -> None:
    torch.set_num_threads(threads)
    cv2.setNumThreads(threads)


def _titled(progress: Progress, title: str) -> Progress:
    return lambda done, total, step="": progress(min(done, total), total, title)
