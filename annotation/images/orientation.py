"""The eight EXIF orientations, which say how stored pixels turn to stand upright."""

import struct
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

UPRIGHT = 1
Size = tuple[int, int]
_Value = TypeVar("_Value", bound=np.generic)

# Each is up to three steps, in this order: swap the axes, mirror x, mirror y.
_STEPS = {
    1: (False, False, False),
    2: (False, True, False),
    3: (False, True, True),
    4: (False, False, True),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}


def orientation_of(image: Image.Image) -> int:
    """The turn still to be made. Pillow turns a TIFF by itself while it loads the pixels."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except (SyntaxError, ValueError, struct.error):  # broken metadata leaves the pixels usable
        return UPRIGHT
    return int(orientation) if orientation is not None and orientation in _STEPS else UPRIGHT


def turn_size(size: Size, orientation: int) -> Size:
    """Upright size from stored size, and the reverse."""
    return (size[1], size[0]) if _STEPS[orientation][0] else size


def turn_pixels(stored: NDArray[_Value], orientation: int) -> NDArray[_Value]:
    swap, mirror_x, mirror_y = _STEPS[orientation]
    pixels = stored.swapaxes(0, 1) if swap else stored
    return pixels[:: -1 if mirror_y else 1, :: -1 if mirror_x else 1]


def turn_point(stored: list[float], orientation: int, upright: Size) -> list[float]:
    swap, mirror_x, mirror_y = _STEPS[orientation]
    x, y = reversed(stored) if swap else stored
    return [upright[0] - x if mirror_x else x, upright[1] - y if mirror_y else y]
