"""What a person may be handed, best first. Each order reads one stretch of an index."""

from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.labels.models import Revision
from annotation.predictions.models import Scorer
from annotation.queue.cadence import blind_is_due, recent_purposes, second_opinion_is_due
from annotation.queue.models import NOBODY, Assignment, Outcome, PoolEntry, Purpose, Trouble
from annotation.queue.steering import crews_of
from annotation.roads.models import Survey
from fissura.accounts.models import Project, User

Entries = QuerySet[PoolEntry]
Orders = Iterator[tuple[Purpose, Entries]]

TEACH_ORDER = ("-raised", "-trains", "-teach")
FEW_CANDIDATES = 2_000


def teach_orders(project: Project, user: User) -> Orders:
    free = _free_for(user).filter(project=project)
    yield Purpose.REWORK, _sent_back(free, user)

    crews, recent = crews_of(project, user), recent_purposes(user)

    def each_crew(purpose: Purpose, entries: Entries) -> Orders:
        return ((purpose, entries.filter(crew=crew).order_by(*TEACH_ORDER)) for crew in crews)

    def blind() -> Orders:
        return each_crew(Purpose.BLIND, free.filter(reserved=Purpose.BLIND))

    def second_opinions() -> Orders:
        own = Revision.objects.filter(frame=OuterRef("frame"), author=user)
        entries = free.filter(~Exists(own), reserved=Purpose.SECOND_OPINION)
        yield Purpose.SECOND_OPINION, entries.exclude(crew=NOBODY).order_by("teach")

    if blind_is_due(project, recent):
        yield from blind()
    if second_opinion_is_due(recent):
        yield from second_opinions()
    yield from each_crew(Purpose.TEACH, free.filter(reserved=""))
    yield from blind()
    yield from second_opinions()


def inspect_orders(project: Project, user: User, survey: Survey) -> Orders:
    """No section is raised here: its intact frames would come before the others' damage."""
    free = _free_for(user).filter(survey=survey)
    yield Purpose.REWORK, _sent_back(free, user)
    # An audit holds only if all of it is labelled, so steering does not apply. Its order must
    # not give the model's scores away, and `+ 0` keeps the planner off the primary key.
    yield Purpose.AUDIT, free.filter(reserved=Purpose.AUDIT).order_by(F("frame") + 0)

    allowed = free.filter(crew__in=crews_of(project, user)).order_by("-inspect")
    if blind_is_due(project, recent_purposes(user)):
        yield Purpose.BLIND, allowed.filter(reserved=Purpose.BLIND)
    yield Purpose.INSPECT, allowed.filter(reserved="")
    yield Purpose.BLIND, allowed.filter(reserved=Purpose.BLIND)


def grid_orders(project: Project, user: User, scorer: Scorer) -> Orders:
    """Frames in which this model suspects distress, and has not yet been asked about."""
    asked = Assignment.objects.filter(
        frame=OuterRef("frame"),
        purpose=Purpose.GRID,
        scorer=scorer,
        outcome__in=(Outcome.DONE, Outcome.SKIPPED),
    )
    suspected = Q(reserved="", inspect__gte=scorer.distress_threshold)
    entries = _free_for(user).filter(suspected, ~Exists(asked), trains=True, scorer=scorer)
    # Looking for a few candidates along the teach order would read all of it.
    candidates = PoolEntry.objects.filter(suspected, survey__in=project.surveys.all())
    ids = list(candidates.values_list("pk", flat=True)[:FEW_CANDIDATES])
    entries = entries.filter(Q(pk__in=ids) if len(ids) < FEW_CANDIDATES else Q(project=project))
    for crew in crews_of(project, user):
        yield Purpose.GRID, entries.filter(crew=crew).order_by(*TEACH_ORDER)


def _free_for(user: User) -> Entries:
    skipped = Q(outcome=Outcome.SKIPPED, user=user) & ~Q(purpose=Purpose.GRID)
    taken = Assignment.objects.filter(Q(outcome=Outcome.OPEN) | skipped, frame=OuterRef("frame"))
    return PoolEntry.objects.filter(~Exists(taken)).exclude(trouble=Trouble.LEFT_OUT)


def _sent_back(free: Entries, user: User) -> Entries:
    mine = Q(kept_for=user) | Q(kept_until__lte=timezone.now())
    return free.filter(mine, reserved=Purpose.REWORK).order_by("kept_until")
