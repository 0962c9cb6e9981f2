from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from learning.engine.summary import Summary


class Candidate(NamedTuple):
    key: int
    summary: Summary | None
    section: Hashable | None = None
    position: float | None = None  # metres, or else the frame's running number in its section


class Strategy(NamedTuple):
    title: str
    # One frame's worth, from 0 to 1, given its summary and a lot drawn for it from 0 to 1.
    worth: Callable[[Summary, float], float]
    # The best next frames in order, given a shortlist, the labelled frames and how many to pick.
    pick: Callable[[Sequence[Candidate], Sequence[Candidate], int], list[Candidate]] | None = None
