from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from fissura.accounts.models import User
from fissura.accounts.tokens import user_for_token


class BearerTokenAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if (user := user_for_token(key)) is None:
            raise AuthenticationFailed("The token is unknown or has been revoked.")
        return user, None
