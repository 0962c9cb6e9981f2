import hashlib
import secrets

from django.db.models import QuerySet
from django.utils import timezone

from fissura.accounts.models import ApiToken, User
from fissura.prepared import prepared


def issue_token(user: User, name: str) -> str:
    """Returns the secret, which is not stored and cannot be shown again."""
    secret = f"fis_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def user_for_token(secret: str) -> User | None:
    if (token := next(iter(_tokens(_digest(secret))), None)) is None:
        return None
    if token.last_used_on != (today := timezone.localdate()):
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.user


def _digest(secret: str) -> str:
    # The secret is random and long, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


@prepared
def _tokens(digest: str) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(digest=digest, user__is_active=True).select_related("user")
