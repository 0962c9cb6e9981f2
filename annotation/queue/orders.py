"""What a person may be handed, best first. Each order reads one stretch of an index.

These are SQL, because a claim tries several, and building one with the ORM takes ten times as
long as running it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from annotation.labels.models import Revision
from annotation.predictions.models import Scorer
from annotation.queue.cadence import blind_is_due, recent_purposes, second_opinion_is_due
from annotation.queue.models import NOBODY, Assignment, PoolEntry, Purpose
from annotation.queue.steering import crews_of
from annotation.roads.models import Survey
from fissura.accounts.models import Project, User

FEW_CANDIDATES = 2_000

_ASSIGNMENTS = f"SELECT 1 FROM {Assignment._meta.db_table} a WHERE a.frame_id = entry.frame_id"
_IS_FREE = f"""trouble <> 'left_out' AND NOT EXISTS ({_ASSIGNMENTS} AND (
    a.outcome = 'open' OR a.outcome = 'skipped' AND a.user_id = %s AND a.purpose <> 'grid'
))"""
# `+ 0` keeps the planner off an index that would look right but read far more.
_NOT_LABELLED_BY = f"""NOT EXISTS (
    SELECT 1 FROM {Revision._meta.db_table} r
    WHERE r.frame_id = entry.frame_id AND r.author_id + 0 = %s
)"""
_NOT_IN_GRID_OF = f"""NOT EXISTS (
    {_ASSIGNMENTS} AND a.purpose = 'grid' AND a.scorer_id = %s AND a.outcome IN ('done', 'skipped')
)"""
_MOST_INFORMATIVE = "raised DESC, trains DESC, teach DESC"


class Offer(NamedTuple):
    """The columns of a pool entry that a claim needs."""

    frame_id: int
    scorer_id: int | None
    teach: float
    inspect: float
    trains: bool
    crew: str
    raised: bool


class Order(NamedTuple):
    purpose: Purpose
    condition: str
    values: tuple[Any, ...]
    sorting: str

    def first_free(self, user: User, count: int) -> list[Offer]:
        """Locked until the transaction ends. SQLite has one writer, and so needs no row locks."""
        can_lock = connection.features.has_select_for_update_skip_locked
        query = f"""
            SELECT {", ".join(Offer._fields)} FROM {PoolEntry._meta.db_table} entry
            WHERE {self.condition} AND {_IS_FREE}
            ORDER BY {self.sorting} LIMIT {count:d} {"FOR UPDATE SKIP LOCKED" if can_lock else ""}
        """
        with connection.cursor() as cursor:
            cursor.execute(query, [*self.values, user.pk])
            return list(map(Offer._make, cursor.fetchall()))


def teach_orders(project: Project, user: User) -> Iterator[Order]:
    yield _sent_back("project_id", project.pk, user)

    crews, recent = crews_of(project, user), recent_purposes(user)
    of_crew = "project_id = %s AND reserved = %s AND crew = %s"
    teach, blind = (
        [Order(purpose, of_crew, (project.pk, reserved, crew), _MOST_INFORMATIVE) for crew in crews]
        for purpose, reserved in [(Purpose.TEACH, ""), (Purpose.BLIND, "blind")]
    )
    second_opinions = Order(
        Purpose.SECOND_OPINION,
        f"project_id = %s AND reserved = 'second_opinion' AND crew <> %s AND {_NOT_LABELLED_BY}",
        (project.pk, NOBODY, user.pk),
        "teach",
    )
    if blind_is_due(project, recent):
        yield from blind
    if second_opinion_is_due(recent):
        yield second_opinions
    yield from (*teach, *blind, second_opinions)


def inspect_orders(project: Project, user: User, survey: Survey) -> Iterator[Order]:
    """No section is raised here: its intact frames would come before the others' damage."""
    yield _sent_back("survey_id", survey.pk, user)
    # An audit holds only if all of it is labelled, so steering does not apply. Its order must
    # not give the model's scores away.
    yield Order(
        Purpose.AUDIT, "survey_id = %s AND reserved = 'audit'", (survey.pk,), "frame_id + 0"
    )

    crews = crews_of(project, user)
    allowed = f"survey_id = %s AND reserved = %s AND crew IN ({', '.join(['%s'] * len(crews))})"
    blind = Order(Purpose.BLIND, allowed, (survey.pk, "blind", *crews), "inspect DESC")
    if blind_is_due(project, recent_purposes(user)):
        yield blind
    yield Order(Purpose.INSPECT, allowed, (survey.pk, "", *crews), "inspect DESC")
    yield blind


def grid_orders(project: Project, user: User, scorer: Scorer) -> Iterator[Order]:
    """Frames in which this model suspects distress, and has not yet been asked about."""
    suspected = PoolEntry.objects.filter(
        survey__in=project.surveys.all(), reserved="", inspect__gte=scorer.distress_threshold
    )
    ids = list(suspected.values_list("pk", flat=True)[:FEW_CANDIDATES])
    if not ids:
        return
    # Looking for a few candidates along the teach order would read all of it.
    are_few = len(ids) < FEW_CANDIDATES
    among = f"frame_id IN ({','.join(map(str, ids))})" if are_few else f"project_id = {project.pk}"
    condition = f"""{among} AND reserved = '' AND crew = %s AND trains
        AND inspect >= %s AND scorer_id = %s AND {_NOT_IN_GRID_OF}"""
    for crew in crews_of(project, user):
        values = (crew, scorer.distress_threshold, scorer.pk, scorer.pk)
        yield Order(Purpose.GRID, condition, values, _MOST_INFORMATIVE)


def _sent_back(column: str, within: int, user: User) -> Order:
    condition = f"{column} = %s AND reserved = 'rework' AND (kept_for_id = %s OR kept_until <= %s)"
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    return Order(Purpose.REWORK, condition, (within, user.pk, now), "kept_until")
