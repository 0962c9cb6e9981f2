"""Takes a process from nothing to a working installation."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock

from fissura.errors import InputError
from fissura.paths import data_folder, secret_key_file

_SETUP_LOCK_ID = 0x66697373  # any number that all processes agree on


def prepare_data_folder() -> None:
    """Create what the settings need. Call it before Django reads them."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fissura.settings")
    try:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(data_folder() / "secret-key.lock"):
            key_file = secret_key_file()
            if not key_file.exists() or not key_file.stat().st_size:
                key_file.touch(mode=0o600)
                key_file.write_text(secrets.token_urlsafe(50))
    except OSError as error:
        raise InputError(
            f"Cannot use {data_folder()} as the data folder: {error.strerror}. "
            "Set FISSURA_DATA to a folder that you may write to."
        ) from error


def start_django() -> None:
    import django

    from fissura.health.environment import check_environment

    check_environment()
    prepare_data_folder()
    django.setup()


def set_up() -> None:
    """Start Django, bring the database up to date and make sure that a project exists."""
    start_django()

    from fissura.accounts.projects import ensure_default_project

    with setup_lock():
        migrate()
        ensure_default_project()


def migrate() -> None:
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    known = executor.loader.graph
    if set(executor.loader.applied_migrations) - set(known.nodes):
        raise InputError("A newer version of Fissura has used this database. Upgrade this one.")
    if executor.migration_plan(known.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def setup_lock() -> Iterator[None]:
    """One process at a time, even on machines that share only the database."""
    from django.db import DatabaseError, connection

    with FileLock(data_folder() / "setup.lock"):
        try:
            connection.ensure_connection()
        except DatabaseError as error:
            is_embedded = connection.vendor == "sqlite"
            advice = f"Check {data_folder()}." if is_embedded else "Check DATABASE_URL."
            raise InputError(f"Cannot open the database. {advice} {error}") from error
        _on_postgres("SELECT pg_advisory_lock(%s)")
        try:
            yield
        finally:
            _on_postgres("SELECT pg_advisory_unlock(%s)")


def _on_postgres(lock_statement: str) -> None:
    from django.db import connection

    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(lock_statement, [_SETUP_LOCK_ID])
