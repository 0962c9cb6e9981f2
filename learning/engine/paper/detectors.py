"""Networks and the CrackIT-style detector behind one interface, for the comparison."""

import time
from typing import Protocol

import numpy as np
import torch

from annotation.images.decode import Pixels
from fissura.progress import Progress
from learning.engine.examples import padded_to
from learning.engine.metrics import curve
from learning.engine.network import best_device, build_network, placed
from learning.engine.paper import crackit, fitting
from learning.engine.paper.patchsets import PatchSet, centre
from learning.engine.paper.rows import Row
from learning.engine.paper.runs import Budget, Scores
from learning.engine.patches import PATCH
from learning.engine.registry import DEFAULT_NETWORK
from learning.engine.tiling import tiled_features

SPEED_FRAME = (1080, 1920)
_TRIALS = 60
_TUNING_PATCHES = 3500


class Detector(Protocol):
    trial_errors: list[float]

    def fit(self, train: PatchSet, budget: Budget, progress: Progress) -> int:
        """Learn, and return the number of patches seen."""

    def score(self, patches: Pixels) -> Scores:
        """One score a patch; higher means distress."""

    def scan(self, frame: Pixels) -> Scores:
        """Scores for a whole frame."""


def detector_for(row: Row, seed: int) -> Detector:
    return NetDetector(row.network, row, seed) if row.network else CrackItDetector(seed)


class NetDetector:
    def __init__(self, name: str, row: Row, seed: int) -> None:
        torch.manual_seed(seed)
        self.trial_errors: list[float] = []
        self.device = best_device()
        outputs = 1 if name == DEFAULT_NETWORK else 2  # the paper's softmax
        self.network = placed(build_network(name, outputs, row.options), self.device).eval()

    def fit(self, train: PatchSet, budget: Budget, progress: Progress) -> int:
        return fitting.fit(self.network, train, budget, progress)

    @torch.inference_mode()
    def score(self, patches: Pixels) -> Scores:
        inputs = torch.from_numpy(fitting.input_of(self.network, patches)).to(self.device)
        batches = inputs.split(512 if inputs.is_cuda else 32)
        return torch.cat([fitting.distress_logits(self.network, b) for b in batches]).cpu().numpy()

    @torch.inference_mode()
    def scan(self, frame: Pixels) -> Scores:
        padded = padded_to(frame, self.network.stride, self.network.margin)
        grey = torch.from_numpy(padded).to(self.device)[None, None]
        with torch.autocast("cuda", enabled=grey.is_cuda):
            logits = self.network.head(tiled_features(self.network, grey))
        return np.asarray(logits.float().cpu())


class CrackItDetector:
    def __init__(self, seed: int) -> None:
        self.trial_errors: list[float] = []
        self._rng = np.random.default_rng(seed)
        self._parameters = crackit.Parameters.drawn(self._rng)

    def fit(self, train: PatchSet, budget: Budget, progress: Progress) -> int:
        """A random search for the least BER."""
        count = min(_TUNING_PATCHES, len(train.labels), max(200, budget.patches // _TRIALS))
        trials: list[crackit.Parameters] = []
        started = time.monotonic()
        for _ in range(_TRIALS):
            self._parameters = crackit.Parameters.drawn(self._rng)
            trials.append(self._parameters)
            outcomes = curve(self.score(train.pixels[:count]), train.labels[:count])
            self.trial_errors.append(outcomes.least_ber.value)
            progress(len(trials), _TRIALS)
            if budget.spent(len(trials) * count, time.monotonic() - started) >= 1:
                break
        self._parameters = trials[int(np.argmin(self.trial_errors))]
        return len(trials) * count

    def score(self, patches: Pixels) -> Scores:
        return np.array([centre(self.scan(patch), PATCH).sum() for patch in patches], np.float32)

    def scan(self, frame: Pixels) -> Scores:
        return crackit.crack_strength(frame, self._parameters)


def frames_per_second(detector: Detector) -> float:
    """Scanning 1920×1080 frames, decoding left aside."""
    frame = np.random.default_rng(0).normal(110, 12, SPEED_FRAME).astype(np.uint8)
    rates: list[float] = []
    started = time.perf_counter()
    while len(rates) < 5 and time.perf_counter() - started < 5:
        before = time.perf_counter()
        detector.scan(frame)
        rates.append(1 / (time.perf_counter() - before))
    return max(rates)  # the first pass also warms up
