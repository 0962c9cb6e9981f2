"""Whose labels a model learnt from."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max, Min

from annotation.labels.models import Revision, Status
from fissura.accounts.models import Project, User
from learning.versions.lookup import lessons_behind, versions_of
from learning.versions.models import Lesson, Version


class Source(NamedTuple):
    author: User | None  # None for imported labels
    labels: int
    first: datetime
    last: datetime


def sources_of(version: Version) -> list[Source]:
    """Over this version and its ancestors, the largest first."""
    seen = Revision.objects.filter(pk__in=lessons_behind(version).values("revision"))
    rows = seen.values_list("author").annotate(
        labels=Count("pk"), first=Min("created_at"), last=Max("created_at")
    )
    people = User.objects.in_bulk([row[0] for row in rows if row[0]])
    sources = [Source(people.get(author), *figures) for author, *figures in rows]
    return sorted(sources, key=lambda source: -source.labels)


def new_label_count(version: Version) -> int:
    """How many of the labels that its own round saw were new to its parent."""
    own = version.lessons.all()
    if version.parent:
        own = own.exclude(revision__in=lessons_behind(version.parent).values("revision"))
    return own.count()


def taught_by_withdrawn(project: Project) -> set[int]:
    """Ids of the versions that learnt from a label since withdrawn, or whose ancestors did."""
    withdrawn = Revision.objects.filter(project=project, status=Status.WITHDRAWN)
    lessons = Lesson.objects.filter(revision__in=withdrawn)
    found = set(lessons.values_list("version", flat=True).distinct())
    for pk, parent in versions_of(project).order_by("number").values_list("pk", "parent"):
        if parent in found:
            found.add(pk)
    return found
