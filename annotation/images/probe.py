"""What import learns about an image file, after checking that all of it decodes."""

import hashlib
import struct
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from PIL import ExifTags

from annotation.images.decode import Source, load_pixels, open_image
from annotation.images.orientation import orientation_of, turn_size
from fissura.errors import InputError

_BROKEN_EXIF = (KeyError, TypeError, ValueError, SyntaxError, ArithmeticError, struct.error)


class Probe(NamedTuple):
    sha256: str
    width: int  # upright
    height: int
    orientation: int


def probe(data: bytes) -> Probe:
    if not data:
        raise InputError("The file is empty.")
    with open_image(BytesIO(data)) as image:
        size, is_tiff = image.size, image.format == "TIFF"
        # Loading a TIFF drops its orientation, while a PNG may keep EXIF behind its pixels.
        orientation = orientation_of(image) if is_tiff else None
        image.draft("L", (1, 1))  # a JPEG is still read to its end, at a fraction of the cost
        is_deep_colour = any("RGB;16" in str(tile.args) for tile in getattr(image, "tile", ()))
        load_pixels(image)
        if is_deep_colour and 0 < np.asarray(image).max() < 16:  # Pillow keeps the upper 8 bits
            raise InputError(
                "Its colours use at most 12 of their 16 bits, so it would look black. "
                "Save it in grey, or with 8 bits."
            )
        orientation = orientation or orientation_of(image)
    width, height = size if is_tiff else turn_size(size, orientation)
    return Probe(hashlib.sha256(data).hexdigest(), width, height, orientation)


def glance(source: Source) -> tuple[tuple[float, float] | None, datetime | None]:
    """Latitude and longitude, and the time: naive unless the camera recorded its zone."""
    position = taken_at = None
    with open_image(source) as image:
        if image.format == "PNG" and "exif" not in image.info:
            return None, None  # looking further would decode all of it
        with suppress(*_BROKEN_EXIF):
            position = _position(image.getexif().get_ifd(ExifTags.IFD.GPSInfo))
        with suppress(*_BROKEN_EXIF):
            taken_at = _time(image.getexif().get_ifd(ExifTags.IFD.Exif))
    return position, taken_at


def _position(gps: dict[int, Any]) -> tuple[float, float] | None:
    latitude = _degrees(gps[ExifTags.GPS.GPSLatitude], gps[ExifTags.GPS.GPSLatitudeRef])
    longitude = _degrees(gps[ExifTags.GPS.GPSLongitude], gps[ExifTags.GPS.GPSLongitudeRef])
    has_fix = bool(latitude or longitude)  # cameras write zeros until they find satellites
    on_earth = abs(latitude) <= 90 and abs(longitude) <= 180
    return (latitude, longitude) if has_fix and on_earth else None


def _degrees(parts: tuple[float, ...], hemisphere: str) -> float:
    degrees = sum(float(part) / 60.0**place for place, part in enumerate(parts))
    return -degrees if hemisphere[:1] in ("S", "W") else degrees


def _time(exif: dict[int, Any]) -> datetime:
    day, clock = str(exif[ExifTags.Base.DateTimeOriginal]).strip("\0 ").split()
    fraction = str(exif.get(ExifTags.Base.SubsecTimeOriginal, "")).strip("\0 ") or "0"
    zone = str(exif.get(ExifTags.Base.OffsetTimeOriginal, "")).strip("\0 :")
    return datetime.fromisoformat(f"{day.replace(':', '-')}T{clock}.{fraction}{zone}")
