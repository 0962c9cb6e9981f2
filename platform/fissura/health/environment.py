"""Checks of the environment variables, made before Django would stumble over them."""

import os
import re
from importlib.util import find_spec
from zoneinfo import ZoneInfo

from fissura.errors import InputError

_FORMS = {
    "FISSURA_URL": (
        r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?",
        "an address without a path, such as https://fissura.example.org",
    ),
    "DATABASE_URL": (r"postgres(ql)?://.*", "like postgres://user:password@host/database"),
    "REDIS_URL": (r"rediss?://.*", "like redis://:password@host:6379/0"),
    "FISSURA_EMAIL_URL": (r"[a-z+]+://.*", "like smtp+tls://user:password@host:587"),
    "FISSURA_TILE_URL": (
        r"(https?://[\w.{}:-]+)?/\S+",
        "like https://tiles.example.org/{z}/{x}/{y}.png",
    ),
    "FISSURA_SECRET_KEY": (r".{50,}", "at least 50 random characters"),
    "FISSURA_STARTER": (r"on|off", "on or off"),
    "FISSURA_PROXIES": (r"[0-9]", "the number of proxies in front of Fissura"),
    "FISSURA_WEB_WORKERS": (r"[1-9][0-9]*", "a number of processes"),
    "FISSURA_LOG_FORMAT": (r"plain|json", "plain or json"),
    "FISSURA_LOG_LEVEL": (r"(?i)debug|info|warning|error", "debug, info, warning or error"),
}


def check_environment() -> None:
    for name, (pattern, form) in _FORMS.items():
        if (value := os.environ.get(name)) and not re.fullmatch(pattern, value):
            raise InputError(f"{name} must be {form}.")  # the value may hold a password
    if os.environ.get("FISSURA_S3_BUCKET") and not find_spec("storages"):
        raise InputError("FISSURA_S3_BUCKET needs Fissura's s3 extra: pip install '.[s3]'.")
    if zone := os.environ.get("FISSURA_TIME_ZONE"):
        try:
            ZoneInfo(zone)
        except (KeyError, ValueError, OSError):
            raise InputError("FISSURA_TIME_ZONE must be a name such as Europe/Berlin.") from None
