"""What a restore needs of PostgreSQL alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection

# Each row is the statement that drops something, then the one that makes it again.
_FOREIGN_KEYS = """
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname,
            pg_get_constraintdef(oid))
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""
_INDEXES = """
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index
    WHERE indrelid = ANY(%s::regclass[]) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
"""


def others_are_connected() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
        )
        return cursor.fetchone() is not None


@contextmanager
def filling(tables: Iterable[str]) -> Iterator[None]:
    """Build indexes and check references once the rows are in, which is far quicker."""
    names, statements = list(tables), []
    with connection.cursor() as cursor:
        for query in (_FOREIGN_KEYS, _INDEXES):
            cursor.execute(query, [names])
            statements += cursor.fetchall()
        for drop, _ in statements:
            cursor.execute(drop)
        yield
        for _, make in reversed(statements):
            cursor.execute(make)
        cursor.execute("ANALYZE")
