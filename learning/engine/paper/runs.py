"""One row trained with one seed, and what it scored."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

# The networks have up to 18 million weights. Below this they have hardly begun to learn.
ENOUGH_PATCHES = 200_000


class Budget(NamedTuple):
    """Training stops at whichever comes first."""

    patches: int
    minutes: float

    def spent(self, patches: float, seconds: float) -> float:
        return max(patches / self.patches, seconds / 60 / self.minutes)


@dataclass(frozen=True)
class Run:
    patches_seen: int
    seconds: float
    scores: dict[str, Scores]  # by split; of "train", only the first patches
    trial_errors: Scores  # the training BER of each parameter set that CrackIT tried

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".part")
        with draft.open("wb") as file:
            totals = np.array([self.patches_seen, self.seconds])
            np.savez_compressed(
                file, allow_pickle=False, totals=totals, trials=self.trial_errors, **self.scores
            )
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Run":
        with np.load(path) as file:
            arrays = dict(file)
        (seen, seconds), trials = arrays.pop("totals"), arrays.pop("trials")
        return cls(int(seen), float(seconds), arrays, trials)
