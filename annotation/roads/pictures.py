"""Frames as pictures for pages: whole, or a reduced part."""

from io import BytesIO

from PIL import Image

from annotation.geometry.raster import Window
from annotation.images.decode import decode
from annotation.roads.models import Frame
from fissura.errors import InputError


class MissingImageError(InputError):
    code = "image_missing"


def frame_bytes(frame: Frame) -> bytes:
    try:
        with frame.open() as file:
            return file.read()
    except FileNotFoundError as error:
        raise MissingImageError(f"The image file of {frame.path} is missing.") from error


def reduced_jpeg(data: bytes, longest_side: int, window: Window | None = None) -> bytes:
    pixels = decode(BytesIO(data), at_least=None if window else longest_side)
    image = Image.fromarray(pixels[window.within(0, 0)] if window else pixels)
    image.thumbnail((longest_side, longest_side), Image.Resampling.BILINEAR)
    output = BytesIO()
    image.save(output, "JPEG", quality=88)
    return output.getvalue()
