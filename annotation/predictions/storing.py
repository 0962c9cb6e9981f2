import json
import struct
import zlib
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection, transaction

from annotation.predictions.maps import ProbabilityMap, unpack_map
from annotation.predictions.models import Prediction, Scorer
from annotation.predictions.priorities import Priority, set_priorities
from annotation.statistics.changes import note_rescored
from fissura.accounts.models import Project

_COLUMNS = (
    *("frame_id", "scorer_id", "distress", "uncertainty", "found_class_ids", "embedding"),
    *("map_file", "map_offset", "map_length", "framing"),
)
# Plain SQL, because `bulk_create` prepares its values inside the write lock, and slowly.
_UPSERT = f"""
    INSERT INTO {Prediction._meta.db_table} ({", ".join(_COLUMNS)})
    VALUES ({", ".join(["%s"] * len(_COLUMNS))})
    ON CONFLICT (frame_id) DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in _COLUMNS[1:])}
"""


class Scored(NamedTuple):
    frame_id: int
    teach: float
    distress: float
    uncertainty: float
    found_class_ids: list[int]
    embedding: bytes
    packed_map: bytes
    framing: int = 0


def active_scorer(project: Project) -> Scorer | None:
    return project.scorers.filter(is_active=True).first()


def map_folder(scorer: Scorer) -> str:
    return f"maps/{scorer.project_id}/{scorer.number}"


def store_predictions(scorer: Scorer, frames: Sequence[Scored]) -> None:
    """Replace these frames' predictions, and their priorities with them."""
    maps = [frame.packed_map for frame in frames]
    name = f"{map_folder(scorer)}/{uuid4().hex}"
    map_file = default_storage.save(name, ContentFile(b"".join(maps)))
    offsets = accumulate(map(len, maps), initial=0)
    rows = [
        (
            *(frame.frame_id, scorer.pk, frame.distress, frame.uncertainty),
            *(json.dumps(frame.found_class_ids), frame.embedding),
            *(map_file, offset, len(frame.packed_map), frame.framing),
        )
        for frame, offset in zip(frames, offsets, strict=False)
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_UPSERT, rows)
        set_priorities(scorer, [Priority(f.frame_id, f.teach, f.distress) for f in frames])
        note_rescored([frame.frame_id for frame in frames])


def load_map(prediction: Prediction) -> ProbabilityMap | None:
    """None if the map's file is gone or damaged: a frame can still be labelled without it."""
    try:
        with default_storage.open(prediction.map_file) as file:
            file.seek(prediction.map_offset)
            return unpack_map(file.read(prediction.map_length))
    except (FileNotFoundError, struct.error, zlib.error, ValueError):
        return None
