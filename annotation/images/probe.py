"""What import learns about an image file, after checking that all of it decodes."""

import hashlib
import struct
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from PIL import ExifTags, Image

from annotation.images.decode import load_pixels, open_image
from annotation.images.orientation import orientation_of, turn_size
from fissura.errors import InputError

_BROKEN_EXIF = (KeyError, TypeError, ValueError, SyntaxError, ArithmeticError, struct.error)


class Probe(NamedTuple):
    sha256: str
    width: int  # upright
    height: int
    orientation: int
    position: tuple[float, float] | None  # latitude, longitude
    taken_at: datetime | None  # naive unless the camera recorded its time zone


def probe(data: bytes) -> Probe:
    if not data:
        raise InputError("The file is empty.")
    with open_image(BytesIO(data)) as image:
        size, is_tiff = image.size, image.format == "TIFF"
        # Loading a TIFF drops its orientation, while a PNG may keep EXIF behind its pixels.
        metadata = _metadata(image) if is_tiff else None
        image.draft("L", (1, 1))  # a JPEG is still read to its end, at a fraction of the cost
        load_pixels(image)
        orientation, position, taken_at = metadata or _metadata(image)
    width, height = size if is_tiff else turn_size(size, orientation)
    return Probe(hashlib.sha256(data).hexdigest(), width, height, orientation, position, taken_at)


def glance(path: Path) -> tuple[tuple[float, float] | None, datetime | None]:
    """Position and time, from the header alone."""
    with open_image(path) as image:
        if image.format == "PNG" and "exif" not in image.info:
            return None, None  # looking further would decode all of it
        return _metadata(image)[1:]


def _metadata(image: Image.Image) -> tuple[int, tuple[float, float] | None, datetime | None]:
    position = taken_at = None
    with suppress(*_BROKEN_EXIF):
        position = _position(image.getexif().get_ifd(ExifTags.IFD.GPSInfo))
    with suppress(*_BROKEN_EXIF):
        taken_at = _time(image.getexif().get_ifd(ExifTags.IFD.Exif))
    return orientation_of(image), position, taken_at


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
