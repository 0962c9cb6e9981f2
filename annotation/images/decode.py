"""The one decoder: browser, training and export all see the upright 8-bit pixels made here."""

import math
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from annotation.images.orientation import orientation_of, turn_pixels
from fissura.errors import InputError

Pixels = NDArray[np.uint8]
Source = Path | IO[bytes]

FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP")
JPEG_SUFFIXES = (".jpg", ".jpeg", ".jpe", ".jfif")
SUFFIXES = frozenset({*JPEG_SUFFIXES, ".png", ".tif", ".tiff", ".bmp", ".webp"})
MAX_PIXELS = 250_000_000
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError)

# `open_image` enforces MAX_PIXELS with a readable message; Pillow's own limit is lower.
Image.MAX_IMAGE_PIXELS = None


def open_image(source: Source) -> Image.Image:
    """Read only the header."""
    try:
        image = Image.open(source, formats=FORMATS)
    except UnidentifiedImageError as error:
        raise InputError("It is not a JPEG, PNG, TIFF, BMP or WebP image.") from error
    except FileNotFoundError:
        raise
    except _DAMAGE as error:
        raise InputError(f"The image is damaged: {error}.") from error
    if image.width * image.height > MAX_PIXELS:
        image.close()
        raise InputError(
            f"It has {image.width}×{image.height} pixels; the limit is {MAX_PIXELS:,} in all."
        )
    return image


def decode(source: Source, *, grey: bool = False, at_least: int | None = None) -> Pixels:
    """Rows × columns for a grey image (or with `grey`), else rows × columns × RGB.

    With `at_least`, a JPEG may come out smaller, down to that longest side, which is quicker.
    """
    with open_image(source) as image:
        share = at_least / max(image.size) if at_least else 1
        smallest = math.ceil(image.width * share), math.ceil(image.height * share)
        image.draft("L" if grey else None, smallest)  # a grey JPEG skips its colour planes
        load_pixels(image)
        pixels = _eight_bit_pixels(image, grey)
        return np.ascontiguousarray(turn_pixels(pixels, orientation_of(image)))


def load_pixels(image: Image.Image) -> None:
    try:
        image.load()
    except _DAMAGE as error:
        raise InputError(f"The image is damaged: {error}.") from error


def _eight_bit_pixels(image: Image.Image, grey: bool) -> Pixels:
    if image.mode.startswith("I") or image.mode == "F":
        return _to_eight_bits(np.asarray(image))
    image.info.pop("transparency", None)  # alpha is dropped, not blended
    if image.mode == "LAB":  # which Pillow turns into nothing but RGB
        image = image.convert("RGB")
    mode = "L" if grey or image.mode in ("1", "L", "LA") else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _to_eight_bits(deep: NDArray[np.generic]) -> Pixels:
    # Line-scan cameras put 10 to 14 bits into 16, so scale by the bits in use.
    values = np.nan_to_num(deep.astype(np.float32)).clip(min=0)
    peak = float(values.max())
    is_unit_range = deep.dtype.kind == "f" and peak <= 1
    full_scale = 1 if is_unit_range else 2 ** max(8, int(peak).bit_length()) - 1
    values *= 255 / full_scale
    return values.round().clip(max=255).astype(np.uint8)
