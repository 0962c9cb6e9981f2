from typing import Any

from django.http import HttpRequest


def waiting_candidate(request: HttpRequest) -> dict[str, Any]:
    """Lets the navigation tell experts that a candidate waits for them."""
    return {}
