from collections.abc import Callable
from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag


def private_picture(
    request: HttpRequest, version: str, load: Callable[[], tuple[bytes, str]]
) -> HttpResponseBase:
    """`load` gives bytes and content type, and is not called if the browser has this version.

    Ids repeat between installations served at one address, so the browser must ask each time,
    unless the address names the version as `?v=`.
    """
    etag = quote_etag(version)
    response: HttpResponseBase | None = get_conditional_response(request, etag)
    if response is None:
        data, content_type = load()
        response = FileResponse(BytesIO(data), content_type=content_type)
    keeping = "max-age=86400, immutable" if request.GET.get("v") == version else "no-cache"
    response["ETag"], response["Cache-Control"] = etag, f"private, {keeping}"
    return response
