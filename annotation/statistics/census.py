"""Each frame's score and outcome, kept with its tally so that a whole survey can be read at once.

Reading a million frames' rows takes seconds. Their tallies hold five bytes for each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from annotation.geometry.masks import Mask
from annotation.roads.models import Survey
from annotation.statistics.models import Tally
from annotation.statistics.sheet import Entries


class Finding(IntEnum):
    """The numbers are stored."""

    INTACT = 0
    DAMAGED = 1
    UNSEEN = 2
    IN_REVIEW = 3


ENTRY = np.dtype([("score", "<f4"), ("finding", "u1")])  # the score is NaN where there is none
_RUN = np.dtype([("first", "<i8"), ("length", "<i4")])


@dataclass(frozen=True)
class Census:
    """The arrays have one entry a frame."""

    scores: NDArray[np.float32]
    findings: NDArray[np.uint8]
    packed_ids: bytes

    def __len__(self) -> int:
        return len(self.findings)

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        runs = np.frombuffer(self.packed_ids, _RUN)
        starts = runs["length"].cumsum() - runs["length"]
        ids: NDArray[np.int64] = np.repeat(runs["first"] - starts, runs["length"])
        ids += np.arange(len(self))
        return ids

    @cached_property
    def opened(self) -> Mask:
        """Those that have a confirmed label for the whole frame."""
        return self.findings <= Finding.DAMAGED.value

    @cached_property
    def damaged(self) -> Mask:
        return np.equal(self.findings, Finding.DAMAGED.value)

    @cached_property
    def unseen(self) -> Mask:
        return np.equal(self.findings, Finding.UNSEEN.value)


def pack_ids(ids: Sequence[int] | NDArray[np.int64]) -> bytes:
    """As runs of consecutive ids, which is how imports leave them. They join end to end."""
    listed = np.asarray(ids, np.int64)
    starts = np.flatnonzero(np.diff(listed, prepend=-1) != 1)
    runs = np.empty(len(starts), _RUN)
    runs["first"], runs["length"] = listed[starts], np.diff(starts, append=len(listed))
    return runs.tobytes()


def read_census(survey: Survey) -> tuple[Census, Entries]:
    """As last counted, with the survey's figures of the same moment. Catch up first."""
    rows = Tally.objects.filter(survey=survey).order_by("section", "part", "lane")
    ids, frames, figures = (
        list(zip(*rows.values_list("frame_ids", "frames", "figures"), strict=True)) or [()] * 3
    )
    entries = np.frombuffer(b"".join(frames), ENTRY)
    census = Census(entries["score"].copy(), entries["finding"].copy(), b"".join(ids))
    return census, Entries(figures)
