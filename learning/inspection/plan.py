"""The cheapest way to prove a recall: inspect on, audit now, or read the rest."""

from typing import Literal, NamedTuple

import numpy as np

from learning.inspection.bounds import audit_size, least_recall, level_to_spend
from learning.inspection.estimate import DAMAGED, UNSEEN, Estimate, States, estimate

Advice = Literal["inspect", "audit", "read_all", "close"]

# Blind frames are slower to label than candidates, and an audit can fail. Past this share of the
# unseen frames, reading them all costs no more and leaves no doubt.
READ_ALL_SHARE = 0.5
_WORTH_GOING_ON = 0.97  # further inspection must save at least a little


class Plan(NamedTuple):
    advice: Advice
    found: int
    unseen: int
    estimate: Estimate | None
    audit_now: int | None  # None where no sample of the unseen frames is worth drawing
    level: float = 0  # what that audit would spend; an empty one proves nothing by chance
    inspect_first: int = 0  # the further frames after which the total is least
    audit_then: int | None = None


def plan(states: States, recall: float, unspent: float, found_elsewhere: int = 0) -> Plan:
    """`unspent` is the error level that the survey's earlier audits have left."""
    found, unseen = (int(np.count_nonzero(states == state)) for state in (DAMAGED, UNSEEN))
    found += found_elsewhere
    guess = estimate(states)
    if not unseen:
        return Plan("close", found, 0, guess, audit_now=0)
    if least_recall(found, unseen) >= recall:
        return Plan("audit", found, unseen, guess, audit_now=0)
    if guess is None:
        return Plan("inspect", found, unseen, None, audit_now=None)

    level = level_to_spend(found, unseen, guess.left_after(0), recall, unspent)

    def audit_after(more: int) -> int:
        by_then, left = found + round(guess.found_in(more)), guess.left_after(more)
        return audit_size(by_then, unseen - more, left, recall, level)

    steps = np.unique(np.append(0, np.geomspace(0.01, 0.5, 12) * unseen).astype(int)).tolist()
    audits = {0: audit_after(0)}
    for more in steps[1:]:
        if more < min(map(sum, audits.items())):  # or else no audit could be small enough
            audits[more] = audit_after(more)
    more = min(audits, key=lambda more: more + audits[more])
    now = audits[0] if audits[0] <= READ_ALL_SHARE * unseen else None
    if now is not None and more + audits[more] >= _WORTH_GOING_ON * now:
        return Plan("audit", found, unseen, guess, now, level)
    if audits[more] <= READ_ALL_SHARE * (unseen - more):
        return Plan("inspect", found, unseen, guess, now, level, more, audits[more])
    return Plan("read_all", found, unseen, guess, now, level)
