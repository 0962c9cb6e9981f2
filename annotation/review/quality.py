"""Speed, accuracy and agreement, person by person."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median
from typing import Any

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet, Sum

from annotation.labels.models import Revision, Status
from annotation.review.models import Review, Verdict
from annotation.review.withdrawal import made_by
from fissura.accounts.models import Project, User
from fissura.prepared import prepared

RECENT_LABELS = 200
FEWEST_CHECKS = 5  # a share of fewer says nothing about a person
_PASSED = Count("pk", filter=Q(verdict=Verdict.CONFIRMED))


@dataclass(frozen=True)
class Checks:
    checked: int
    passed: int
    compared: int
    agreement: float | None

    @property
    def accuracy(self) -> float | None:
        return self.passed / self.checked if self.checked >= FEWEST_CHECKS else None


@dataclass(frozen=True)
class PersonQuality(Checks):
    person: User
    labels: int  # confirmed and standing, of whole frames or parts
    withdrawn: int
    seconds: float | None  # the median for a recent whole frame


def overall(project: Project) -> Checks:
    return Checks(
        **_sampled(project).aggregate(checked=Count("pk"), passed=_PASSED),
        **project.comparisons.aggregate(compared=Count("pk"), agreement=Avg("agreement")),
    )


def authors_in(project: Project) -> QuerySet[User]:
    """Everyone who has made a label here, even if they have since left the project."""
    made = project.revisions.filter(author=OuterRef("pk"), batch=None)
    return User.objects.filter(Exists(made)).order_by("username")


def quality_by_person(project: Project) -> list[PersonQuality]:
    checks, comparisons = _checks(project), _comparisons(project)
    rows = []
    for person in authors_in(project):
        [(_, labels, withdrawn)] = _counts(project.pk, person.pk)
        checked, passed = checks.get(person.pk, (0, 0))
        compared, total = comparisons[person.pk]
        rows.append(
            PersonQuality(
                person=person,
                labels=labels,
                withdrawn=withdrawn,
                seconds=_usual_seconds(project, person),
                checked=checked,
                passed=passed,
                compared=compared,
                agreement=total / compared if compared else None,
            )
        )
    return rows


@prepared
def _counts(project_id: int, author_id: int) -> QuerySet[Revision, tuple[Any, ...]]:
    # Grouping by status would lure SQLite to the index that lacks the author.
    confirmed, withdrawn = (
        Count("pk", filter=Q(status=status)) for status in (Status.CONFIRMED, Status.WITHDRAWN)
    )
    own = made_by(project_id, author_id).values_list("author")
    return own.annotate(confirmed=confirmed, withdrawn=withdrawn)


@prepared
def _recent(project_id: int, author_id: int) -> QuerySet[Revision, tuple[float, Any, int | None]]:
    newest_first = made_by(project_id, author_id).order_by("-pk")
    return newest_first.values_list("seconds", "region", "parent")[:RECENT_LABELS]


def _usual_seconds(project: Project, person: User) -> float | None:
    timed = _recent(project.pk, person.pk)
    first_tries = [seconds for seconds, region, parent in timed if not (region or parent)]
    return median(filter(None, first_tries)) if any(first_tries) else None


def _sampled(project: Project) -> QuerySet[Review]:
    return project.reviews.filter(sampled_from__isnull=False)


def _checks(project: Project) -> dict[int, tuple[int, int]]:
    """For each author, how many labels were checked at random and how many passed unchanged."""
    counted = _sampled(project).values_list("sampled_from").annotate(Count("pk"), passed=_PASSED)
    return {author: (checked, passed) for author, checked, passed in counted.order_by()}


def _comparisons(project: Project) -> dict[int, tuple[int, float]]:
    """For each author, the number of comparisons and the sum of their agreements."""
    totals: dict[int, tuple[int, float]] = defaultdict(lambda: (0, 0))
    pairs = project.comparisons.values_list("first_author", "second_author")
    for *authors, count, total in pairs.annotate(Count("pk"), Sum("agreement")):
        for author in authors:
            totals[author] = (totals[author][0] + count, totals[author][1] + total)
    return totals
