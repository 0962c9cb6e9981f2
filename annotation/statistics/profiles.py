"""Amounts along the road, and how those of overlapping frames are counted once."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.statistics.scale import STRIPS

Amounts = NDArray[np.float64]

STEPS_PER_METRE = 20  # in a frame's profile: stations are seldom known to better than 5 cm
_HEADER = struct.Struct("<qI")


class Profile(NamedTuple):
    start: int  # in steps from station 0
    codes: list[int]  # the figure in each layer
    amounts: Amounts  # layer × step × strip of the lane

    @property
    def end(self) -> int:
        return self.start + int(self.amounts.shape[1])

    def pack(self) -> bytes:
        body = np.array(self.codes, "<i4").tobytes() + self.amounts.astype("<f8").tobytes()
        return _HEADER.pack(self.start, len(self.codes)) + zlib.compress(body, 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Profile":
        start, layers = _HEADER.unpack_from(packed)
        body = zlib.decompress(packed[_HEADER.size :])
        amounts = np.frombuffer(body, "<f8", offset=4 * layers).reshape(layers, -1, STRIPS)
        return cls(start, np.frombuffer(body, "<i4", layers).tolist(), amounts)


def into_cells(frames: Sequence[Profile], from_m: int, to_m: int) -> Profile | None:
    """Merge frames' profiles into one with a step of a metre, between two stations.

    The road is cut at every metre and every frame's edge. Each piece then takes its amounts from
    the frame that shows the most there, so an overlap counts once and nothing in it is lost.
    """
    low, high = from_m * STEPS_PER_METRE, to_m * STEPS_PER_METRE
    frames = [frame for frame in frames if frame.start < high and frame.end > low]
    if not frames:
        return None
    edges = np.clip([edge for frame in frames for edge in (frame.start, frame.end)], low, high)
    first, last = int(edges.min()) // STEPS_PER_METRE, -(-int(edges.max()) // STEPS_PER_METRE)
    metres = np.arange(first, last + 1) * STEPS_PER_METRE
    cuts = np.union1d(edges, metres)

    codes = sorted({code for frame in frames for code in frame.codes})
    pieces = np.zeros((len(codes), len(cuts) - 1, STRIPS))
    for frame, (start, end) in zip(frames, cuts.searchsorted(edges).reshape(-1, 2), strict=True):
        inside = frame.amounts[:, : cuts[end] - frame.start]
        amounts = np.add.reduceat(inside, cuts[start:end] - frame.start, axis=1)
        layers = [codes.index(code) for code in frame.codes]
        pieces[layers, start:end] = np.maximum(pieces[layers, start:end], amounts)
    return Profile(first, codes, np.add.reduceat(pieces, cuts.searchsorted(metres[:-1]), axis=1))
