import struct
import zlib

import pytest
from PIL import Image

from annotation.images.probe import probe
from fissura.errors import InputError
from tests.annotation.images.samples import noise, photo, saved


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_size_is_the_upright_one(file_format, orientation):
    found = probe(photo(noise(), file_format, orientation))
    assert (found.width, found.height, found.orientation) == (48, 32, orientation)


def test_position_and_time_come_from_exif():
    found = probe(photo(noise(), position=(-15.79, -47.88), time="2024:05:03 09:30:01"))
    assert found.position == pytest.approx((-15.79, -47.88))
    assert found.taken_at.isoformat() == "2024-05-03T09:30:01"


def test_a_camera_without_fix_or_clock_gives_neither():
    found = probe(photo(noise(), position=(0, 0), time="0000:00:00 00:00:00"))
    assert (found.position, found.taken_at) == (None, None)


def test_broken_exif_does_not_cost_the_image():
    assert probe(saved(Image.fromarray(noise()), exif=b"Exif\0\0nonsense")).width == 48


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
