from django.http import HttpRequest, HttpResponse

from fissura.web.errors import error_page


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was changed. The form was out of date or came from another site, or cookies are "
        "off. Go back, reload the page and try again. If this keeps happening, FISSURA_URL may "
        "not be the address in your browser."
    )
    return error_page(request, 403, "csrf_failed", "The form was not accepted", message)
