"""Failures outside a view: a page for people, the API's error shape for programs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from fissura.errors import error_body


def error_page(
    request: HttpRequest, status: int, code: str, title: str, message: str
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(code, message), status=status)
    # Rendered without the request, so that it also works while the database is down.
    page = render_to_string("error.html", {"title": title, "message": message})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = (
        "The request is too large, malformed, or for an address that FISSURA_URL does not name."
    )
    return error_page(request, 400, "invalid", "That did not work", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "Your role does not allow this."
    return error_page(request, 403, "permission_denied", "Not allowed", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing here, or it belongs to a project that you are not in."
    return error_page(request, 404, "not_found", "Not found", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The server could not finish this. Try again; the cause is in its log."
    return error_page(request, 500, "server_error", "Something went wrong", message)
