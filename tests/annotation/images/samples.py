"""Small image files, made as cameras and editors save them."""

from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

# The turn that undoes each EXIF orientation, so that the file shows `pixels` upright.
_TO_STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def noise(width=48, height=32, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width), dtype=np.uint8)


def as_stored(pixels, orientation):
    image = Image.fromarray(pixels)
    return image.transpose(_TO_STORED[orientation]) if orientation > 1 else image


def saved(image, file_format="JPEG", **options):
    file = BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def photo(pixels, file_format="JPEG", orientation=1, position=None, time=None):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    if position:
        latitude, longitude = position
        exif[ExifTags.IFD.GPSInfo] = {
            1: "N" if latitude >= 0 else "S",
            2: _sexagesimal(latitude),
            3: "E" if longitude >= 0 else "W",
            4: _sexagesimal(longitude),
        }
    if time:
        exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: time}
    return saved(as_stored(pixels, orientation), file_format, exif=exif, lossless=True)


def _sexagesimal(value):
    minutes, seconds = divmod(abs(value) * 3600, 60)
    return (*divmod(minutes, 60), round(seconds, 4))
