"""Image bytes that a browser shows exactly as the decoder reads them."""

from io import BytesIO

from PIL import Image

from annotation.images.decode import decode, open_image
from annotation.images.orientation import UPRIGHT, orientation_of

_JPEG_FORMATS = ("JPEG", "MPO")  # many cameras append a preview, which makes the file an MPO
_SRGB_GAMMA = 1 / 2.2


def for_browser(data: bytes) -> tuple[bytes, str]:
    """Bytes and content type. A plain upright JPEG or PNG passes through untouched."""
    with open_image(BytesIO(data)) as image:
        is_jpeg = image.format in _JPEG_FORMATS
        content_type = "image/jpeg" if is_jpeg else "image/png"
        if (is_jpeg or image.format == "PNG") and _is_plain(image):
            return data, content_type
    rendition = BytesIO()
    upright = Image.fromarray(decode(BytesIO(data)))
    if is_jpeg:
        upright.save(rendition, "JPEG", quality=95, subsampling=0)
    else:
        upright.save(rendition, "PNG", compress_level=1)
    return rendition.getvalue(), content_type


def _is_plain(image: Image.Image) -> bool:
    """Browsers apply colour profiles, gamma, transparency and animation; the decoder does not."""
    return (
        image.mode in ("L", "RGB")
        and b"sRGB" in (image.info.get("icc_profile") or b"sRGB")
        and abs(image.info.get("gamma", _SRGB_GAMMA) - _SRGB_GAMMA) < 0.01
        and not {"transparency", "loop"} & image.info.keys()
        and orientation_of(image) == UPRIGHT
    )
