from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """The address that the outermost of our proxies saw. Anything left of it may be forged."""
    peer: str | None = request.META.get("REMOTE_ADDR")
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer or ""]
    try:
        return str(ip_address(hops[-1 - settings.PROXY_COUNT].strip()))
    except (IndexError, ValueError):
        return peer
