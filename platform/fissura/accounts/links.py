"""One-time links. Nobody is ever given a password: each person chooses their own."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from fissura.accounts.models import User


def needs_first_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def first_admin_path() -> str:
    """Works only while `needs_first_admin`."""
    return reverse("first-admin", args=[_first_admin_token()])


def is_first_admin_token(token: str) -> bool:
    return constant_time_compare(token, _first_admin_token()) and needs_first_admin()


def _first_admin_token() -> str:
    return salted_hmac("first-admin", "", algorithm="sha256").hexdigest()[:32]


def set_password_path(user: User) -> str:
    """Stops working once it has been used, or after `PASSWORD_RESET_TIMEOUT`."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("set-password", args=[uid, default_token_generator.make_token(user)])
