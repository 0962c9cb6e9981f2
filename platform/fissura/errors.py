from typing import Any


class InputError(Exception):
    """Something the user can put right. Pages, API and commands show the message as it is."""

    code = "invalid"


class ConflictError(InputError):
    """The request was sound, but the state it relied on has changed."""

    code = "conflict"


def error_body(code: str, message: str, fields: dict[str, str] | None = None) -> dict[str, Any]:
    """The one shape of an error in JSON, from the API and from commands."""
    return {"error": {"code": code, "message": message, "fields": fields or {}}}
