"""Cuts sections into stretches, so that no held-out frame overlaps one that a model trains on.

Going along the road, each training frame earns a third of a frame of credit. A held-out stretch,
with the gaps on both sides of it, begins as soon as the credit pays for it. So three quarters
of the frames train, and training comes first when frames are few.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

TRAIN, CALIBRATE, TEST, GAP = "train", "calibrate", "test", "gap"
GAP_METRES = 6.0
GAP_FRAMES = 2.0  # where there are no stations, and positions count frames
CREDIT_PER_FRAME = 1 / 3

_TURNS = (TEST, CALIBRATE, TEST, CALIBRATE, TEST)
_FEWEST_FRAMES, _USUAL_FRAMES = 4, 10
_FRAMES_PER_GAP_FRAME = 1.5


class Span(NamedTuple):
    start: float
    end: float  # included
    role: str


class Layout:
    """A section's stretches. What lies within `gap` of a held-out one is the gap."""

    def __init__(self, spans: Sequence[Span], gap: float) -> None:
        self.spans, self.gap = sorted(spans), gap
        self._starts = [span.start for span in self.spans]

    def around(self, position: float) -> tuple[Span | None, Span | None]:
        """The last stretch that starts at or before the position, and the one after it."""
        index = bisect_right(self._starts, position)
        before = self.spans[index - 1] if index else None
        return before, self.spans[index] if index < len(self.spans) else None

    def role_at(self, position: float) -> str | None:
        before, after = self.around(position)
        if before and position <= before.end:
            return before.role
        is_behind = before and before.role != TRAIN and position <= before.end + self.gap
        is_ahead = after and after.role != TRAIN and position >= after.start - self.gap
        return GAP if is_behind or is_ahead else None


@dataclass
class Planner:
    """One planner walks all sections of an import, so that short sections count together."""

    frames: int  # in the whole import
    credit: float = 0
    turn: int = 0

    def extend(self, layout: Layout, positions: Sequence[float]) -> list[Span]:
        """New stretches for the positions that have no role yet."""
        runs: dict[tuple[Span | None, Span | None], list[float]] = {}
        for position in sorted(positions):
            if layout.role_at(position) is None:
                runs.setdefault(layout.around(position), []).append(position)
        spans = []
        for (before, after), run in runs.items():
            limits = before.end if before else -math.inf, after.start if after else math.inf
            spans += self._walk(run, layout.gap, *limits)
        return spans

    def _walk(self, run: list[float], gap: float, behind: float, ahead: float) -> list[Span]:
        spans: list[Span] = []
        index = 0
        while index < len(run):
            last = spans[-1] if spans else None
            held = self._held_out(run, index, gap, last.end if last else behind, ahead)
            if held:
                spans.append(held)
                following = bisect_right(run, held.end + gap)
                self.credit -= following - index
                self.turn += 1
            else:
                start = spans.pop().start if last and last.role == TRAIN else run[index]
                spans.append(Span(start, run[index], TRAIN))
                following = bisect_right(run, run[index])
                self.credit += (following - index) * CREDIT_PER_FRAME
            index = following
        return spans

    def _held_out(
        self, run: list[float], index: int, gap: float, behind: float, ahead: float
    ) -> Span | None:
        """The held-out stretch that can follow here, if there is room and credit for it."""
        first, stop = bisect_right(run, behind + gap, lo=index), bisect_left(run, ahead - gap)
        usual = min(max(self.frames // 40, _FEWEST_FRAMES), _USUAL_FRAMES)
        length = max(usual, math.ceil(2 * (first - index) * _FRAMES_PER_GAP_FRAME))
        if stop - first < min(_FEWEST_FRAMES, len(run)):
            return None
        if run[index] < run[first] - gap:  # this frame is clear of the stretch, so it can train
            return None
        end = run[min(first + length, stop) - 1]
        cost = bisect_right(run, end + gap) - index
        if max(cost, 2 * _FEWEST_FRAMES) > self.credit:
            return None
        return Span(run[first], end, _TURNS[self.turn % len(_TURNS)])
