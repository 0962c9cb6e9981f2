"""Which frames teach the most. The live queue and the simulation both rank through here.

Ranking has two stages, so that it scales: `priority` needs one frame alone and runs wherever that
frame is scored; `rerank` then weighs only the best few thousand against each other.
"""

import hashlib
from collections.abc import Sequence

from learning.engine.strategies.balanced import BALANCED
from learning.engine.strategies.bald import BALD
from learning.engine.strategies.base import Candidate
from learning.engine.strategies.entropy import ENTROPY
from learning.engine.strategies.margin import MARGIN
from learning.engine.strategies.random import RANDOM
from learning.engine.summary import Summary

__all__ = ["DEFAULT_STRATEGY", "SHORTLIST", "STRATEGIES", "Candidate", "priority", "rerank"]

DEFAULT_STRATEGY = "balanced"
STRATEGIES = {
    DEFAULT_STRATEGY: BALANCED,
    "entropy": ENTROPY,
    "margin": MARGIN,
    "bald": BALD,
    "random": RANDOM,
}
SHORTLIST = 2000
MOST_PICKS = 500


def priority(summary: Summary, key: int, strategy: str = DEFAULT_STRATEGY) -> float:
    """A frame's teach priority, from 0 to just under 1. `key` tells frames apart."""
    lot = int.from_bytes(hashlib.blake2b(str(key).encode(), digest_size=6).digest()) / 2**48
    return min(max(STRATEGIES[strategy].worth(summary, lot), 0.0), 1 - 1e-6)


def rerank(
    shortlist: Sequence[Candidate], labelled: Sequence[Candidate], strategy: str = DEFAULT_STRATEGY
) -> dict[int, float]:
    """Priorities above 1, by key, for the frames to serve first. The others keep their own."""
    pick = STRATEGIES[strategy].pick
    scored = [each for each in shortlist if each.summary]
    if pick is None or not scored:
        return {}
    picked = pick(scored, labelled, MOST_PICKS)
    return {each.key: 2 - rank / MOST_PICKS for rank, each in enumerate(picked)}
