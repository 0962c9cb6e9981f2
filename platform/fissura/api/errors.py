"""Gives whatever an endpoint raises the one shape of an error."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from fissura.errors import ConflictError, InputError, error_body


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        status = 409 if isinstance(error, ConflictError) else 400
        return Response(error_body(error.code, str(error)), status=status)
    if isinstance(error, RequestDataTooBig):
        return Response(error_body("too_large", "The request is too large."), status=413)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        fields = dict(_field_messages(error.detail))
        message = " ".join(f"{name}: {text}" if name else text for name, text in fields.items())
        fields.pop("", None)
        response.data = error_body("invalid", message, fields)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code, str(detail))
    return response


def _field_messages(detail: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            step = () if name == "non_field_errors" else (str(name),)
            yield from _field_messages(inner, path + step)
    elif isinstance(detail, str):
        yield ".".join(path), str(detail)
    elif detail and all(isinstance(item, str) for item in detail):
        yield ".".join(path), " ".join(detail)
    else:
        yield from _field_messages(dict(enumerate(detail)), path)
