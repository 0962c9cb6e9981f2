"""Frames as pictures for pages: whole, or a reduced part."""

from functools import lru_cache
from io import BytesIO
from threading import Lock

from PIL import Image

from annotation.geometry.raster import Window
from annotation.images.decode import Pixels, decode
from annotation.roads.models import Frame
from fissura.errors import InputError

_decoding = Lock()


class MissingImageError(InputError):
    code = "image_missing"


def frame_bytes(frame: Frame) -> bytes:
    try:
        with frame.open() as file:
            return file.read()
    except FileNotFoundError as error:
        raise MissingImageError(f"The image file of {frame.path} is missing.") from error


def reduced_jpeg(data: bytes, longest_side: int, window: Window | None = None) -> bytes:
    pixels = _part(data, window) if window else decode(BytesIO(data), at_least=longest_side)
    image = Image.fromarray(pixels)
    image.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR)
    output = BytesIO()
    image.save(output, "JPEG", quality=88)
    return output.getvalue()


def _part(data: bytes, window: Window) -> Pixels:
    """An image decodes only as a whole, so the grid's crops of one frame share that work."""
    with _decoding:
        return _decoded(data)[window.within(0, 0)]


@lru_cache(maxsize=3)
def _decoded(data: bytes) -> Pixels:
    return decode(BytesIO(data))
