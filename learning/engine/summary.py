"""The few numbers that stand for a frame when frames are ranked."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_HEAD = np.dtype([("figures", "<f4", 4), ("classes", "u1")])


class Summary(NamedTuple):
    score: float  # how likely the frame is to show distress
    uncertainty: float  # entropy of the least certain cells, in bits
    margin: float  # 1 where the two likeliest answers for those cells tie
    disagreement: float  # between dropout samples (BALD), in bits
    class_scores: Floats
    embedding: Floats

    def to_bytes(self) -> bytes:
        head = np.array((self[:4], len(self.class_scores)), dtype=_HEAD)
        tail = np.concatenate([self.class_scores, self.embedding]).astype("<f2")
        return head.tobytes() + tail.tobytes()

    @classmethod
    def from_bytes(cls, packed: bytes | memoryview) -> "Summary":
        figures, classes = np.frombuffer(packed, _HEAD, count=1)[0]
        tail = np.frombuffer(packed, "<f2", offset=_HEAD.itemsize).astype(np.float32)
        return cls._make([*figures.tolist(), tail[:classes], tail[classes:]])
