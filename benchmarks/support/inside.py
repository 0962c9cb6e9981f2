"""The far end of `Installation.call`: runs one function with Django set up."""

import json
import sys

from django.utils.module_loading import import_string

from fissura.bootstrap import set_up


def create_users(roles: dict[str, str], project: str, password: str) -> list[str]:
    from django.contrib.auth.hashers import make_password

    from fissura.accounts.models import User
    from fissura.accounts.projects import find_project
    from fissura.accounts.tokens import issue_token

    hashed = make_password(password)  # once, since it is slow on purpose
    tokens = []
    for name, role in roles.items():
        user = User.objects.create(username=name, password=hashed, is_superuser=role == "superuser")
        if not user.is_superuser:
            find_project(project).memberships.create(user=user, role=role)
        tokens.append(issue_token(user, "scratch"))
    return tokens


if __name__ == "__main__":
    set_up()
    print(json.dumps(import_string(sys.argv[1])(*json.loads(sys.argv[2])), default=str))
