"""Tables as lines of JSON that either database can load: the column names, then one row a line."""

import base64
import json
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connections, models
from django.utils.duration import duration_string

BATCH = 2000
# Whoever reads a backup must not be able to take over a login.
LEFT_OUT = {"django_session"}

Model = type[models.Model]


def models_by_table(registry: Apps) -> dict[str, Model]:
    return {
        model._meta.db_table: model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def dump(model: Model, output: IO[bytes]) -> int:
    columns = [field.attname for field in _stored_fields(model)]
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    output.write(f"{encode(columns)}\n".encode())
    count = 0
    for rows in _batches(model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)):
        output.write("".join(f"{encode(row)}\n" for row in rows).encode())
        count += len(rows)
    return count


def load(model: Model, lines: IO[bytes]) -> None:
    """Plain inserts, since saving through the model would reset times such as `created_at`."""
    by_name = {field.attname: field for field in _stored_fields(model)}
    fields = [by_name[name] for name in json.loads(next(lines))]
    database = connections["default"]  # the `connection` proxy is slow per value
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    into = f"{quote(model._meta.db_table)} ({columns})"
    rich = [(place, field) for place, field in enumerate(fields) if not _is_plain(field)]

    def row_of(line: bytes) -> list[Any]:
        row: list[Any] = json.loads(line)
        for place, field in rich:
            if row[place] is not None:
                row[place] = field.get_db_prep_save(field.to_python(row[place]), database)
        return row

    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for line in lines:
                    copy.write_row(row_of(line))
        else:
            insert = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})"
            for rows in _batches(map(row_of, lines)):
                cursor.executemany(insert, rows)


def _is_plain(field: "models.Field[Any, Any]") -> bool:
    """Whether the database takes its values just as JSON gives them."""
    if isinstance(field, models.ForeignKey):
        return _is_plain(field.target_field)
    numbers = (models.IntegerField, models.FloatField, models.BooleanField)
    return isinstance(field, (*numbers, models.CharField, models.TextField))


def _stored_fields(model: Model) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    """In the form that the value's field reads back."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_string(value) if isinstance(value, timedelta) else str(value)


def _batches(items: Iterator[Any]) -> Iterator[list[Any]]:
    while batch := list(islice(items, BATCH)):
        yield batch
