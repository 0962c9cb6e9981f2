import struct
import zlib
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

from annotation.images.probe import glance, probe
from fissura.errors import InputError
from tests.annotation.images.samples import noise, photo, saved


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_size_is_the_upright_one(file_format, orientation):
    found = probe(photo(noise(), file_format, orientation))
    assert (found.width, found.height, found.orientation) == (48, 32, orientation)


def test_position_and_time_come_from_exif():
    data = photo(noise(), position=(-15.79, -47.88), time="2024:05:03 09:30:01")
    position, taken_at = glance(BytesIO(data))
    assert position == pytest.approx((-15.79, -47.88))
    assert taken_at.isoformat() == "2024-05-03T09:30:01"


def test_a_camera_without_fix_or_clock_gives_neither():
    data = photo(noise(), position=(0, 0), time="0000:00:00 00:00:00")
    assert glance(BytesIO(data)) == (None, None)


def test_broken_exif_does_not_cost_the_image():
    data = saved(Image.fromarray(noise()), exif=b"Exif\0\0nonsense")
    assert (probe(data).width, glance(BytesIO(data))) == (48, (None, None))


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "BMP", "WEBP"])
@pytest.mark.parametrize("kept", [0, 0.02, 0.7])
def test_a_cut_off_file_is_refused(file_format, kept):
    data = saved(Image.fromarray(noise(200, 200)), file_format)
    with pytest.raises(InputError):
        probe(data[: int(len(data) * kept)])


def test_too_many_pixels_are_refused_from_the_header():
    data = photo(noise(), "PNG")
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + data[24:29]
    with pytest.raises(InputError, match="20000×20000"):
        probe(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_deep_colour_that_would_look_black_is_refused(suffix):
    full, twelve_bits = (np.full((8, 8, 3), peak, np.uint16) for peak in (60_000, 4_000))
    assert probe(cv2.imencode(suffix, full)[1].tobytes()).width == 8
    with pytest.raises(InputError, match="12 of their 16 bits"):
        probe(cv2.imencode(suffix, twelve_bits)[1].tobytes())
