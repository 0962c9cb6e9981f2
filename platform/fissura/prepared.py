"""Queries that are compiled once, for the few that run with every frame that is labelled.

Django takes several times longer to build a lookup's SQL than the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


class _Parameter(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Turns a function that builds a query into one that returns its rows.

    `build` runs once, with stand-ins. Its arguments must be ids or text that it only compares
    with, and they reach the database unchecked.
    """

    @cache
    def compiled(arguments: int) -> tuple[Any, ...]:
        queryset = build(*map(_Parameter, range(arguments)))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        statement = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return queryset, compiler, *statement

    def rows(*values: int | str) -> list[Row]:
        queryset, compiler, sql, stand_ins = compiled(len(values))
        parameters = [values[p.position] if isinstance(p, _Parameter) else p for p in stand_ins]
        # Copies, because threads share the originals and each has its own connection.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, parameters)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return rows
