"""Hands frames out, each to one person at a time."""

from collections.abc import Callable, Iterator
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from annotation.queue.models import BLIND_PURPOSES, Assignment, Outcome
from annotation.queue.orders import Order, grid_orders, inspect_orders, teach_orders
from annotation.queue.reasons import reason_for
from annotation.roads.models import Survey
from fissura.accounts.models import Project, User

LEASE = timedelta(minutes=5)
_ATTEMPTS = 20

Orders = Iterator[Order]


def claim(project: Project, user: User, inspecting: Survey | None = None) -> Assignment | None:
    """Hand this person the next frame of the teach order, or of a survey's inspect order."""

    def orders() -> Orders:
        if inspecting:
            return inspect_orders(project, user, inspecting)
        return teach_orders(project, user)

    return next(iter(_claim(orders, user, 1)), None)


def claim_for_grid(project: Project, user: User, count: int) -> list[Assignment]:
    """Hand this person up to `count` frames in which the active model suspects distress."""
    scorer = project.scorers.filter(is_active=True).first()
    return _claim(lambda: grid_orders(project, user, scorer), user, count) if scorer else []


def release_lapsed() -> None:
    lapsed = Assignment.objects.filter(outcome=Outcome.OPEN, leased_until__lt=timezone.now())
    lapsed.update(outcome=Outcome.RELEASED)


def _claim(orders: Callable[[], Orders], user: User, count: int) -> list[Assignment]:
    for _ in range(_ATTEMPTS - 1):
        try:
            return _take(orders(), user, count)
        except IntegrityError:
            continue  # someone claimed a frame between a query's start and its lock
    return _take(orders(), user, count)


@transaction.atomic
def _take(orders: Orders, user: User, count: int) -> list[Assignment]:
    release_lapsed()
    taken: list[Assignment] = []
    for order in orders:
        taken += Assignment.objects.bulk_create(
            Assignment(
                frame_id=entry.frame_id,
                user=user,
                purpose=order.purpose,
                reason=reason_for(order.purpose, entry),
                scorer_id=None if order.purpose in BLIND_PURPOSES else entry.scorer_id,
                leased_until=timezone.now() + LEASE,
            )
            for entry in order.first_free(user, count - len(taken))
        )
        if len(taken) == count:
            break
    return taken
