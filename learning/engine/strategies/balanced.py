"""The default: likely or doubtful distress, spread over classes, looks and places."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from learning.engine.strategies.base import Candidate, Strategy
from learning.engine.summary import Summary

SCORE_SHARE = 0.5
NOISE = 0.02
SPACING = 10.0  # metres or frames within which two frames may show the same crack
SAME_PLACE = 0.5  # what is left of a frame's worth right beside a labelled one
NOVELTY_POWER = 0.25
BALANCE_POWER = 0.25

Values = NDArray[np.float64]


def worth(summary: Summary, lot: float) -> float:
    return (1 - NOISE) * _promise(summary) + NOISE * lot


def _promise(summary: Summary) -> float:
    return SCORE_SHARE * summary.score + (1 - SCORE_SHARE) * summary.uncertainty


def pick(
    shortlist: Sequence[Candidate], labelled: Sequence[Candidate], count: int
) -> list[Candidate]:
    """Take the best frame, mark down those that are like it, and repeat."""
    summaries = [each.summary for each in shortlist if each.summary]
    seen = [each.summary for each in labelled if each.summary]
    promise = np.array([_promise(summary) for summary in summaries]) + 1e-6
    looks, places, classes = (
        _Looks(summaries, seen),
        _Places(shortlist, labelled),
        _Classes(summaries, seen),
    )
    picked = []
    for _ in range(min(count, len(shortlist))):
        best = int(np.argmax(promise * looks.factor() * places.factor() * classes.factor()))
        picked.append(shortlist[best])
        promise[best] = -1
        looks.add(summaries[best])
        places.add(shortlist[best])
        classes.add(summaries[best])
    return picked


class _Looks:
    """Favours frames whose embedding is far from every labelled one."""

    def __init__(self, summaries: Sequence[Summary], seen: Sequence[Summary]) -> None:
        self.embeddings = np.array([each.embedding for each in summaries], dtype=np.float64)
        self.nearest = np.full(len(summaries), np.linalg.norm(self.embeddings.std(axis=0)))
        if seen:
            self.add(*seen)

    def add(self, *summaries: Summary) -> None:
        distances = cdist(self.embeddings, [each.embedding for each in summaries])
        self.nearest = np.minimum(self.nearest, distances.min(axis=1))

    def factor(self) -> Values:
        return (self.nearest + 1e-6) ** NOVELTY_POWER


class _Places:
    """Favours frames that lie away from every labelled one along the road."""

    def __init__(self, shortlist: Sequence[Candidate], labelled: Sequence[Candidate]) -> None:
        self.codes = {each.section: code for code, each in enumerate(shortlist)}
        self.sections = np.array([self.codes[each.section] for each in shortlist])
        self.positions = np.array([each.position for each in shortlist], dtype=np.float64)
        self.nearest = np.full(len(shortlist), SPACING)
        for each in labelled:
            self.add(each)

    def add(self, frame: Candidate) -> None:
        if frame.position is not None and frame.section in self.codes:
            beside = self.sections == self.codes[frame.section]
            np.fmin(self.nearest, abs(self.positions - frame.position), self.nearest, where=beside)

    def factor(self) -> Values:
        factors: Values = np.interp(self.nearest, [0, SPACING], [SAME_PLACE, 1])
        return factors


class _Classes:
    """Favours frames that seem to show a class of which few are labelled."""

    def __init__(self, summaries: Sequence[Summary], seen: Sequence[Summary]) -> None:
        scores = np.array([each.class_scores for each in summaries], dtype=np.float64) + 1e-6
        self.shares = scores / scores.sum(axis=1, keepdims=True)
        self.labelled = np.ones(scores.shape[1])
        for each in seen:
            self.add(each)

    def add(self, summary: Summary) -> None:
        self.labelled += summary.class_scores

    def factor(self) -> Values | float:
        return self.shares @ self.labelled**-BALANCE_POWER if self.labelled.size else 1.0


BALANCED = Strategy("Balanced and diverse", worth, pick)
