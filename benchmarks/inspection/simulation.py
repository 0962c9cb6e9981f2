"""A survey worked to its end by someone who follows the survey page's advice and never errs."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from annotation.geometry.masks import Mask
from learning.inspection.bounds import (
    ERROR_LEVEL,
    audit_size,
    least_recall,
    most_damaged,
)
from learning.inspection.estimate import UNSEEN, States
from learning.inspection.plan import plan

LOOK_EVERY = 0.02  # the share of the survey that is inspected between visits to the page


class Look(NamedTuple):
    size: int
    smallest: int  # for the same expected misses, if this look could spend the whole error level
    claimed_recall: float
    true_recall: float


class Outcome(NamedTuple):
    never_opened: float
    looks: list[Look]


def audit(
    states: States, damaged: Mask, size: int, level: float, rng: Generator
) -> tuple[float, float]:
    """Open a random sample of the unseen frames. Returns the claimed and the true recall."""
    unseen = np.flatnonzero(states == UNSEEN)
    sample = rng.choice(unseen, size, replace=False)
    states[sample] = damaged[sample]
    hits, found = int(damaged[sample].sum()), int(damaged[states != UNSEEN].sum())
    missed = most_damaged(len(unseen), size, hits, level) - hits
    return least_recall(found, missed), least_recall(found, int(damaged.sum()) - found)


def finish_survey(damaged: Mask, recall: float, rng: Generator) -> Outcome:
    """`damaged` is the truth about each frame, in the inspect order."""
    states = np.full(len(damaged), UNSEEN, dtype=np.int8)
    looks: list[Look] = []
    unspent = ERROR_LEVEL
    while not looks or looks[-1].claimed_recall < recall:
        advised = plan(states, recall, unspent)
        if advised.advice == "close":
            break
        if advised.advice == "audit" and advised.audit_now is not None and advised.estimate:
            left = advised.estimate.left_after(0)
            smallest = audit_size(advised.found, advised.unseen, left, recall, ERROR_LEVEL)
            recalls = audit(states, damaged, advised.audit_now, advised.level, rng)
            unspent -= advised.level
            looks.append(Look(advised.audit_now, smallest, *recalls))
        else:
            step = max(10, round(LOOK_EVERY * len(states)))
            opened = np.flatnonzero(states == UNSEEN)[: min(advised.inspect_first or step, step)]
            states[opened] = damaged[opened]
    return Outcome(float(np.mean(states == UNSEEN)), looks)


def least_opened(damaged: Mask, recall: float) -> float:
    """The share that must be opened even by someone who knew how much is left at each depth."""
    costs = []
    for depth in np.linspace(0, len(damaged), 50, endpoint=False).astype(int).tolist():
        found, missed = int(damaged[:depth].sum()), int(damaged[depth:].sum())
        costs.append(depth + audit_size(found, len(damaged) - depth, missed, recall, ERROR_LEVEL))
    return float(min(costs) / len(damaged))
