from contextlib import nullcontext
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from fissura.backup import postgres, tables
from fissura.backup.archive import FILES, Manifest, open_verified, stored_files, table_member
from fissura.bootstrap import migrate, setup_lock
from fissura.errors import ConflictError, InputError
from fissura.progress import Progress
from fissura.serving.exclusive import sole_use_of_data_folder
from fissura.storage import replace_file


def restore_backup(path: Path, progress: Progress, *, overwrite: bool) -> Manifest:
    """Make this installation what the backup holds, whichever database either of them uses.

    The rows go into the schema that they were taken from, and later migrations run on them.
    """
    with sole_use_of_data_folder(), setup_lock():
        _refuse_if_in_use(overwrite)
        with open_verified(path, progress) as (archive, manifest):
            schema = [(app, name) for app, name in manifest.migrations]
            if set(schema) - set(MigrationLoader(None).graph.nodes):
                raise InputError("A newer version of Fissura made this backup. Upgrade first.")
            try:
                with connection.constraint_checks_disabled(), transaction.atomic():
                    _load_tables(archive, manifest, _new_tables(schema), progress)
                    _load_files(archive, progress)
            except (DatabaseError, OSError) as error:
                raise InputError(f"The database is unchanged. Cannot restore: {error}") from error
        migrate()
    return manifest


def _refuse_if_in_use(overwrite: bool) -> None:
    is_used = any(apps.get_model(label).objects.exists() for label in settings.SIGNS_OF_USE)
    if is_used and not overwrite:
        raise ConflictError(
            "This installation already holds data. Restore into a new one, or pass --overwrite "
            "to replace all of it."
        )
    if connection.vendor == "postgresql" and postgres.others_are_connected():
        raise ConflictError("Others use the database. Stop web, workers and beat first.")


def _new_tables(schema: list[tuple[str, str]]) -> dict[str, tables.Model]:
    with connection.schema_editor() as editor:
        for table in [*tables.models_by_table(apps), "django_migrations"]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    return tables.models_by_table(MigrationExecutor(connection).migrate(schema).apps)


def _load_tables(
    archive: ZipFile, manifest: Manifest, models: dict[str, tables.Model], progress: Progress
) -> None:
    if unknown := manifest.rows.keys() - models.keys():
        raise InputError(f"This version of Fissura has no table {min(unknown)}.")
    with postgres.filling(models) if connection.vendor == "postgresql" else nullcontext():
        for done, table in enumerate(manifest.rows):
            progress(done, len(manifest.rows), "Restoring the database")
            with archive.open(table_member(table)) as lines:
                tables.load(models[table], lines)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _load_files(archive: ZipFile, progress: Progress) -> None:
    names = stored_files(archive)
    for done, name in enumerate(names):
        progress(done, len(names), "Restoring files")
        with archive.open(FILES + name) as source:
            replace_file(name, File(source))
