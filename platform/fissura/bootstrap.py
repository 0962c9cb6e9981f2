"""Takes a process from nothing to a working installation."""

import os
import secrets

from filelock import FileLock

from fissura.errors import InputError
from fissura.paths import data_folder, secret_key_file


def prepare_data_folder() -> None:
    """Create what the settings need. Call it before Django reads them."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fissura.settings")
    try:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with _setup_lock():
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

    prepare_data_folder()
    django.setup()


def set_up() -> None:
    """Start Django, bring the database up to date and make sure that a project exists."""
    start_django()

    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from fissura.accounts.projects import ensure_default_project

    with _setup_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        ensure_default_project()


def _setup_lock() -> FileLock:
    return FileLock(data_folder() / "setup.lock")
