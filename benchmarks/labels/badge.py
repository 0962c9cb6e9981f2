"""scikit-activeml's BADGE, given the same model's scores and embeddings as Fissura's strategies."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from skactiveml.base import SkactivemlClassifier
from skactiveml.pool import Badge

from learning.engine.strategies import Candidate
from learning.engine.summary import Floats


class _Scored(SkactivemlClassifier):  # type: ignore[misc]
    """Each row is a frame's score followed by its embedding."""

    def fit(self, *data: Any) -> "_Scored":
        return self

    def predict_proba(self, rows: Floats) -> tuple[Floats, Floats]:
        return np.stack([1 - rows[:, 0], rows[:, 0]], axis=1), rows[:, 1:]


def choose(waiting: Sequence[Candidate], labelled: Sequence[Candidate], count: int) -> list[int]:
    rows = np.array([[c.summary.score, *c.summary.embedding] for c in waiting if c.summary])
    unknown = np.full(len(rows), np.nan)
    badge = Badge(random_state=waiting[0].key)
    chosen = badge.query(rows, unknown, _Scored(classes=[0, 1]), fit_clf=False, batch_size=count)
    return [waiting[index].key for index in chosen]
