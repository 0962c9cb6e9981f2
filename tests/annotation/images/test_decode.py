from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from annotation.images.browser import for_browser
from annotation.images.decode import decode
from tests.annotation.images.samples import noise, photo, saved


@pytest.mark.parametrize("file_format", ["PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_decoder_and_browser_get_the_same_upright_pixels(file_format, orientation):
    data = photo(noise(), file_format, orientation)
    shown = Image.open(BytesIO(for_browser(data)[0]))
    assert np.array_equal(decode(BytesIO(data), grey=True), noise())
    assert np.array_equal(shown.convert("L"), noise())
    assert shown.getexif().get(0x0112, 1) == 1


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [("P", "PNG"), ("RGBA", "PNG"), ("LA", "PNG"), ("CMYK", "JPEG"), ("RGB", "BMP")],
)
def test_every_colour_mode_keeps_its_brightness(mode, file_format):
    data = saved(Image.new("L", (16, 16), 102).convert(mode), file_format)
    assert decode(BytesIO(data)).mean() == pytest.approx(102, abs=2)
    assert Image.open(BytesIO(for_browser(data)[0])).mode in ("L", "RGB")


@pytest.mark.parametrize("file_format", ["PNG", "TIFF"])
@pytest.mark.parametrize("bits", [12, 16])
def test_deep_images_are_scaled_and_not_clipped(file_format, bits):
    deep = (noise() / 255 * (2**bits - 1)).round().astype(np.uint16)
    assert np.array_equal(decode(BytesIO(saved(Image.fromarray(deep), file_format))), noise())


@pytest.mark.parametrize("file_format", ["JPEG", "PNG"])
def test_a_plain_file_reaches_the_browser_untouched(file_format):
    data = photo(noise(), file_format)
    assert for_browser(data) == (data, f"image/{file_format.lower()}")


def test_a_turned_jpeg_reaches_the_browser_upright():
    data, content_type = for_browser(photo(noise(), orientation=6))
    assert (Image.open(BytesIO(data)).size, content_type) == ((48, 32), "image/jpeg")


@pytest.mark.parametrize(
    ("at_least", "shape"), [(None, (320, 640)), (150, (80, 160)), (999, (320, 640))]
)
def test_a_jpeg_is_decoded_no_smaller_than_asked(at_least, shape):
    data = photo(noise(640, 320), orientation=6)
    assert decode(BytesIO(data), at_least=at_least).shape == shape


def test_a_lab_tiff_has_a_grey_rendition():
    lab = Image.new("RGB", (8, 8), (120, 120, 120)).convert("LAB")
    assert decode(BytesIO(saved(lab, "TIFF")), grey=True) == pytest.approx(120, abs=2)
