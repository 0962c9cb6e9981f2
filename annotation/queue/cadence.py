"""How often blind frames and second opinions come between the others."""

from django.db import connection

from annotation.queue.models import Assignment, Purpose
from annotation.roads.models import FrameState
from fissura.accounts.models import Project, User

EARLY_BLIND_LABELS = 30
BLIND_EVERY_EARLY = 3
BLIND_EVERY_LATER = 10
SECOND_OPINION_EVERY = 4

_RECENT = f"""
    SELECT purpose FROM {Assignment._meta.db_table}
    WHERE user_id = %s AND outcome <> 'released' AND purpose NOT IN ('grid', 'review')
    ORDER BY id DESC LIMIT %s
"""


def recent_purposes(user: User) -> list[str]:
    """Newest first. Frames that a browser holds ahead count; those it handed back do not."""
    with connection.cursor() as cursor:
        cursor.execute(_RECENT, [user.pk, BLIND_EVERY_LATER - 1])
        return [purpose for (purpose,) in cursor.fetchall()]


def blind_labels_to_go(project: Project) -> int:
    """How many more frames of the blind sample are wanted before they become rarer."""
    labelled = project.frames.filter(
        blind=True, state__in=(FrameState.CONFIRMED, FrameState.IN_REVIEW)
    )
    return EARLY_BLIND_LABELS - labelled[:EARLY_BLIND_LABELS].count()


def blind_is_due(project: Project, recent: list[str]) -> bool:
    if _is_turn_of(Purpose.BLIND, BLIND_EVERY_LATER, recent):
        return True
    return _is_turn_of(Purpose.BLIND, BLIND_EVERY_EARLY, recent) and blind_labels_to_go(project) > 0


def second_opinion_is_due(recent: list[str]) -> bool:
    return _is_turn_of(Purpose.SECOND_OPINION, SECOND_OPINION_EVERY, recent)


def _is_turn_of(purpose: Purpose, every: int, recent: list[str]) -> bool:
    return len(recent) >= every - 1 and purpose not in recent[: every - 1]
