"""Writes the pool's priorities. `bulk_update` builds one CASE per row and is far too slow."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import connection

from annotation.predictions.models import Scorer
from annotation.queue.models import PoolEntry, Purpose


class Priority(NamedTuple):
    frame_id: int
    teach: float
    inspect: float


def set_priorities(scorer: Scorer, priorities: Sequence[Priority]) -> None:
    rows = [(p.teach, p.inspect, scorer.pk, p.frame_id) for p in sorted(priorities)]
    _update("teach = %s, inspect = %s, scorer_id = %s", rows)


def set_teach_priorities(by_frame: Mapping[int, float]) -> None:
    _update("teach = %s", [(by_frame[frame_id], frame_id) for frame_id in sorted(by_frame)])


def _update(columns: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Blind frames keep their random order, or the labelled part of the sample would be biased."""
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {PoolEntry._meta.db_table} SET {columns} "
            f"WHERE frame_id = %s AND reserved <> '{Purpose.BLIND.value}'",
            rows,
        )
