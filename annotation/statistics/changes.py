from collections.abc import Sequence

from django.db import connection

from annotation.roads.models import Frame, Survey
from annotation.statistics.models import PART_LENGTH, Change

# One statement, because this runs inside every submit. A frame with a scale has a length on the
# road, so its far edge may lie in the next part.
_NOTE = f"""
    INSERT INTO {Change._meta.db_table} (project_id, survey_id, section_id, part, rescored)
    SELECT DISTINCT frame.project_id, frame.survey_id, frame.section_id, FLOOR(
        (frame.position + edge.far * frame.height * COALESCE(survey.mm_per_pixel, 0) / 1000)
        / {PART_LENGTH}
    ), %s
    FROM {Frame._meta.db_table} frame
    JOIN {Survey._meta.db_table} survey ON survey.id = frame.survey_id
    CROSS JOIN (SELECT 0 AS far UNION ALL SELECT 1) edge
    WHERE
"""


def note_changed(frame_ids: Sequence[int]) -> None:
    """Call in the transaction that changes frames' labels, or adds frames.

    When frames move, call it before and after; when they are deleted, before.
    """
    _note(_among(frame_ids))


def note_rescored(frame_ids: Sequence[int]) -> None:
    """Call in the transaction that changes nothing but frames' predictions."""
    _note(_among(frame_ids), rescored=True)


def note_survey_changed(survey_id: int) -> None:
    _note(f"frame.survey_id = {survey_id:d}")


def _among(frame_ids: Sequence[int]) -> str:
    return f"frame.id IN ({','.join(f'{pk:d}' for pk in frame_ids) or 'NULL'})"


def _note(condition: str, *, rescored: bool = False) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_NOTE + condition, [rescored])
