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
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"

    def prepared(field: "models.Field[Any, Any]", value: Any) -> Any:
        # Most values are numbers, which need no conversion outside JSON columns.
        if value is None or (type(value) in (int, float) and type(field) is not models.JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    with database.cursor() as cursor:
        for batch in _batches(lines):
            rows = (map(prepared, fields, json.loads(line)) for line in batch)
            cursor.executemany(insert, [list(row) for row in rows])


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
