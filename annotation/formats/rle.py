"""COCO's run lengths: over the whole image, column by column, unset pixels first."""

from typing import Any

import numpy as np

from annotation.geometry.masks import Mask, mask_pixels
from annotation.geometry.shapes import Shape
from annotation.images.decode import MAX_PIXELS
from fissura.errors import InputError


def decode_rle(rle: dict[str, Any]) -> Mask:
    height, width = map(int, rle["size"])
    counts = (
        _unpacked(rle["counts"])
        if isinstance(rle["counts"], str)
        else list(map(int, rle["counts"]))
    )
    if sum(counts) != width * height or width * height > MAX_PIXELS:
        raise InputError(f"A mask's run lengths do not fill its {width}×{height} pixels.")
    return np.repeat(np.arange(len(counts)) % 2 == 1, counts).reshape(width, height).T


def encode_rle(shape: Shape, width: int, height: int) -> dict[str, Any]:
    left, top = map(int, shape["points"][0])
    columns, rows = np.nonzero(np.diff(mask_pixels(shape).T, prepend=False, append=False))
    edges, repeats = np.unique((columns + left) * height + rows + top, return_counts=True)
    # An edge counted twice is a run that leaves one column's foot and enters the next one's head.
    counts: list[int] = np.diff(edges[repeats == 1], prepend=0, append=width * height).tolist()
    return {"size": [height, width], "counts": _packed(counts if counts[-1] else counts[:-1])}


# The text form holds each count, from the fourth on as its difference from the last but one, in
# groups of five bits. A sixth bit says that more follow, and the last group's top bit is the sign.


def _unpacked(text: str) -> list[int]:
    counts: list[int] = []
    value = shift = 0
    for character in text:
        group = ord(character) - 48
        value |= (group & 0x1F) << shift
        shift += 5
        if not group & 0x20:
            value -= 1 << shift if group & 0x10 else 0
            counts.append(value + (counts[-2] if len(counts) > 2 else 0))
            value = shift = 0
    return counts


def _packed(counts: list[int]) -> str:
    text = bytearray()
    for index, count in enumerate(counts):
        value = count - counts[index - 2] if index > 2 else count
        while not -16 <= value < 16:
            text.append((value & 0x1F | 0x20) + 48)
            value >>= 5
        text.append((value & 0x1F) + 48)
    return text.decode()
