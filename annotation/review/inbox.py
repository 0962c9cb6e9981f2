"""What an expert should look at, most important first."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.labels.models import WAITING, Concern, Status
from annotation.queue.claiming import LEASE, release_lapsed
from annotation.queue.models import Assignment, Outcome, PoolEntry, Purpose, Trouble
from annotation.review.doubts import open_doubts
from annotation.review.models import ReviewPolicy
from fissura.accounts.access import people_with
from fissura.accounts.models import Project, Role, User

SECONDS_EACH = 20
MOST_AT_ONCE = 200

SKIPPED, DOUBT = "skipped", "doubt"
KINDS: dict[str, str] = {
    **dict(Concern.choices),
    SKIPPED: "Skipped",
    DOUBT: "Model disagrees",
}


class Item(NamedTuple):
    kind: str
    frame: int
    revision: int | None  # a skipped frame has none

    @property
    def title(self) -> str:
        return KINDS[self.kind]


class Pile(NamedTuple):
    title: str
    first: int  # the number of its first item
    size: int


class Inbox(NamedTuple):
    items: list[Item]
    more: int  # how many wait behind these
    done_today: int

    @property
    def minutes(self) -> int:
        return -(-len(self.items) * SECONDS_EACH // 60)

    @property
    def piles(self) -> list[Pile]:
        titles = [item.title for item in self.items]
        return [Pile(title, titles.index(title) + 1, n) for title, n in Counter(titles).items()]


def inbox_of(project: Project, expert: User) -> Inbox:
    """All that holds work up, then spot checks and doubts for what is left of the day's time."""
    midnight = datetime.combine(timezone.localdate(), time(), timezone.get_current_timezone())
    done_today = project.reviews.filter(reviewer=expert, created_at__gte=midnight).count()
    a_days_worth = ReviewPolicy.of(project.pk).minutes_a_day * 60 // SECONDS_EACH

    items = list(islice(_holding_work_up(project, expert), MOST_AT_ONCE))
    more = waiting_count(project) - len(items) if len(items) == MOST_AT_ONCE else 0
    room = min(a_days_worth - done_today, MOST_AT_ONCE) - len(items)
    if room > 0:
        items += _checks(project, expert, room)
    return Inbox(items, more, done_today)


def waiting_count(project: Project) -> int:
    """How many labels and skipped frames cannot move on without an expert."""
    return project.revisions.filter(status__in=WAITING).count() + _skipped(project).count()


@transaction.atomic
def look_at(item: Item, expert: User) -> None:
    """Keep other experts off this frame for a few minutes, and let go of the one before."""
    release_lapsed()
    Assignment.objects.filter(_under_review(), user=expert).update(outcome=Outcome.RELEASED)
    lease = Assignment(frame_id=item.frame, user=expert, purpose=Purpose.REVIEW, reason=item.title)
    lease.leased_until = timezone.now() + LEASE
    Assignment.objects.bulk_create([lease], ignore_conflicts=True)


def _holding_work_up(project: Project, expert: User) -> Iterator[Item]:
    free = _not_with_others(expert)
    has_colleague = people_with(Role.EXPERT, project).exclude(pk=expert.pk).exists()
    # Alone, one's own question or second opinion would otherwise wait for ever.
    not_own = ~Q(author=expert, batch=None) if has_colleague else Q()

    def labels(concern: Concern, condition: Q) -> Iterator[Item]:
        found = project.revisions.filter(condition, free, concern=concern).order_by("pk")
        return _items(concern, found, "frame", MOST_AT_ONCE)

    yield from labels(Concern.QUESTION, not_own & Q(status__in=WAITING))
    yield from labels(Concern.CONFLICT, Q(status=Status.CONFLICT))
    yield from labels(Concern.SECOND_OPINION, not_own & Q(status=Status.CONFLICT))
    skipped = _skipped(project).filter(free).order_by("pk").values_list("pk", flat=True)
    yield from (Item(SKIPPED, frame_id, None) for frame_id in skipped[:MOST_AT_ONCE])
    yield from labels(Concern.CHANGE, not_own & Q(status=Status.PENDING))
    yield from labels(Concern.POLICY, not_own & Q(status=Status.PENDING))


def _checks(project: Project, expert: User, room: int) -> list[Item]:
    """Spot checks go newest first, while their author can still change a habit."""
    sampled = project.revisions.filter(concern=Concern.SPOT_CHECK, status=Status.CONFIRMED)
    sampled = sampled.filter(_not_with_others(expert)).exclude(author=expert).order_by("-pk")
    doubts = open_doubts(project).filter(_not_with_others(expert, "revision__frame"))
    doubts = doubts.filter(revision__concern="").exclude(
        revision__author=expert, revision__batch=None
    )
    doubted = list(_items(DOUBT, doubts, "revision__frame", room))
    kept_for_doubts = min(len(doubted), room // 3)
    checks = list(_items(Concern.SPOT_CHECK, sampled, "frame", room - kept_for_doubts))
    return [*checks, *doubted][:room]


def _items(kind: str, found: QuerySet[Any], frame: str, most: int) -> Iterator[Item]:
    return (Item(kind, *ids) for ids in found.values_list(frame, "pk")[:most])


def _skipped(project: Project) -> QuerySet[PoolEntry]:
    return PoolEntry.objects.filter(project=project, trouble=Trouble.SKIPPED)


def _under_review() -> Q:
    return Q(outcome=Outcome.OPEN, purpose=Purpose.REVIEW, leased_until__gte=timezone.now())


def _not_with_others(expert: User, frame: str = "frame") -> Q:
    taken = Assignment.objects.filter(_under_review()).exclude(user=expert)
    return ~Q(**{f"{frame}__in": taken.values("frame")})
