import click

from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError


@click.command()
@click.argument("username")
@project_command
def password(call: Call, username: str) -> Outcome:
    """Print a one-time link with which USERNAME chooses a new password."""
    from django.conf import settings

    from fissura.accounts.links import set_password_path
    from fissura.accounts.models import User

    if (user := User.objects.filter(username__iexact=username).first()) is None:
        raise InputError(f"There is no account named “{username}”.")
    link = settings.PUBLIC_URL + set_password_path(user)
    return Outcome({"link": link}, link)
