import sys

from django.http import HttpRequest, HttpResponse

from fissura.jobs.faults import passing_fault
from fissura.web.errors import error_page, server_error


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was changed. The form was out of date or came from another site, or cookies are "
        "off. Go back, reload the page and try again. If this keeps happening, FISSURA_URL may "
        "not be the address in your browser."
    )
    return error_page(request, 403, "csrf_failed", "The form was not accepted", message)


def unavailable_or_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, called while the exception is being handled."""
    if (error := sys.exception()) and (fault := passing_fault(error)):
        message = f"{fault} Try again shortly, and tell the operator if it lasts."
        return error_page(request, 503, "unavailable", "Not available just now", message)
    return server_error(request)
