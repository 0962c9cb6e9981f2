"""The stored form of a probability map."""

import struct
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_HEADER = struct.Struct("<HHHf")  # classes, rows, columns, cell size
# Probabilities are kept in 32 steps: finer ones are noise that does not compress.
_TOP_LEVEL = 31


class ProbabilityMap(NamedTuple):
    probabilities: NDArray[np.float32]  # class × row × column, from the frame's top-left corner
    cell: float  # a cell's side in frame pixels


def pack_map(probability_map: ProbabilityMap) -> bytes:
    probabilities, cell = probability_map
    levels = np.rint(probabilities * _TOP_LEVEL).astype(np.uint8)
    return _HEADER.pack(*levels.shape, cell) + zlib.compress(levels.tobytes(), 4)


def unpack_map(packed: bytes) -> ProbabilityMap:
    *shape, cell = _HEADER.unpack_from(packed)
    levels = np.frombuffer(zlib.decompress(packed[_HEADER.size :]), np.uint8).reshape(shape)
    return ProbabilityMap(np.divide(levels, _TOP_LEVEL, dtype=np.float32), cell)
