"""Multiplies related rows inside the database."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Max, Model, QuerySet

# Each index's name and definition. SQLite's planner breaks ties by their order, so it is kept.
_INDEXES = {
    "sqlite": """SELECT name, sql FROM sqlite_master
        WHERE type = 'index' AND tbl_name = %s AND sql NOTNULL ORDER BY rowid""",
    "postgresql": """SELECT indexname, indexdef FROM pg_indexes
        WHERE tablename = %s AND indexname NOT IN (SELECT conname FROM pg_constraint)""",
}


@transaction.atomic
def copy_rows(rows: Mapping[QuerySet[Model], Mapping[str, str]], copies: int) -> None:
    """Copy each queryset's rows, with references among them pointing into the same copy.

    Each queryset maps to SQL for the columns that must differ, in which `n` numbers the copy.
    """
    if not copies:
        return
    strides = {
        originals.model: originals.model._default_manager.aggregate(top=Max("pk"))["top"] or 0
        for originals in rows
    }
    tables = [model._meta.db_table for model in strides]
    with connection.cursor() as cursor, _in_bulk(cursor, tables):
        for originals, changed in rows.items():
            meta = originals.model._meta
            columns = {}
            for field in meta.concrete_fields:
                name = connection.ops.quote_name(str(field.column))
                target = field.related_model or (originals.model if field.primary_key else None)
                stride = next((step for model, step in strides.items() if model is target), 0)
                columns[name] = changed.get(
                    field.name, f"{name} + n * {stride}" if stride else name
                )
            ids, parameters = originals.order_by().values("pk").query.sql_with_params()
            cursor.execute(
                f"""
                WITH RECURSIVE
                    copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies}),
                    originals AS MATERIALIZED (
                        SELECT * FROM {meta.db_table} WHERE {meta.pk.column} IN ({ids})
                    )
                INSERT INTO {meta.db_table} ({", ".join(columns)})
                SELECT {", ".join(columns.values())} FROM copies CROSS JOIN originals
                """,
                parameters,
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(strides)):
            cursor.execute(statement)


@contextmanager
def _in_bulk(cursor: CursorWrapper, tables: list[str]) -> Iterator[None]:
    """Building indexes afterwards, and not checking each reference, saves most of the time."""
    if connection.vendor == "postgresql":
        connection.check_constraints()  # it builds no index while checks are pending
        cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute("SET LOCAL maintenance_work_mem = '512MB'")
    indexes = []
    for table in tables:
        cursor.execute(_INDEXES[connection.vendor], [table])
        indexes += cursor.fetchall()
    for name, _ in indexes:
        cursor.execute(f"DROP INDEX {connection.ops.quote_name(name)}")
    yield
    for _, definition in indexes:
        cursor.execute(definition)
    if connection.vendor == "postgresql":
        cursor.execute("SET LOCAL session_replication_role = DEFAULT")
