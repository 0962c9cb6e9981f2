"""Counts again whatever has changed. Everything that reads figures calls `catch_up` first.

Any number of processes may do so at once. Each counts outside a transaction, and stores a part
only if the changes that it set out from are all still there: otherwise another was quicker.
"""

import math
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from django.db import transaction
from django.db.models import Max, QuerySet

from annotation.predictions.models import Scorer
from annotation.statistics.counting.measures import look_up_measures, measure_frames
from annotation.statistics.counting.parts import Parts
from annotation.statistics.counting.rules import Rules, current_rules
from annotation.statistics.counting.tallying import tally
from annotation.statistics.models import Basis, Change, Measure, Tally
from fissura.progress import Progress, silent

Place = tuple[int, int, int]  # survey, part, section

_CHANGES_PER_ROUND = 200
_SECTIONS_PER_QUERY = 25
_SECONDS_PER_ROUND = 0.5
_WORKER_SECONDS = 2


@dataclass
class _Counted:
    places: list[Place] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)


def catch_up(project_id: int, progress: Progress = silent, seconds: float = math.inf) -> int:
    """Count all that changed before this call. Returns how many changes `seconds` left over."""
    deadline = time.monotonic() + seconds
    current_rules(project_id)
    changes = Change.objects.filter(project=project_id)
    newest = changes.aggregate(newest=Max("pk"))["newest"]
    if newest is None:
        return 0
    due = changes.filter(pk__lte=newest)
    total = left = due.count()
    while left:
        progress(total - left, total, "Counting")
        _count_some(project_id, due)
        left = due.count()
        if time.monotonic() > deadline:
            break
    return left


def catch_up_everywhere() -> None:
    """Spares readers the wait, by counting in the background."""
    waiting = Change.objects.values_list("project", flat=True).distinct()
    for project_id in list(waiting):
        catch_up(project_id, seconds=_WORKER_SECONDS)


def _count_some(project_id: int, due: QuerySet[Change]) -> None:
    oldest = list(due.order_by("pk").values_list("section", flat=True)[:_CHANGES_PER_ROUND])
    change_ids: dict[Place, list[int]] = defaultdict(list)
    listed = Change.objects.filter(section__in=oldest)
    due_ids = set(due.filter(section__in=oldest).values_list("pk", flat=True))
    for pk, survey, part, section in listed.values_list("pk", "survey", "part", "section"):
        change_ids[survey, part, section].append(pk)
    # Read after the changes, so that no change is settled by rules older than itself.
    rules = current_rules(project_id)
    places = sorted(place for place, ids in change_ids.items() if due_ids.intersection(ids))
    scorers = Scorer.objects.filter(project=project_id).in_bulk()
    _store(_count(places, rules, scorers), change_ids)


def _count(places: list[Place], rules: dict[int, Rules], scorers: dict[int, Scorer]) -> _Counted:
    deadline = time.monotonic() + _SECONDS_PER_ROUND
    counted = _Counted([place for place in places if place[0] not in rules])  # deleted surveys
    for parts in _batches([place for place in places if place[0] in rules], rules):
        measures, stale = look_up_measures(parts)
        for done, new in enumerate(measure_frames(parts, stale), 1):
            counted.measures.append(new)
            measures[new.frame_id] = bytes(new.figures), bytes(new.profile)
            if done < len(stale) and time.monotonic() > deadline:
                return counted
        counted.tallies += tally(parts, measures, scorers)
        counted.places += [(parts.rules.survey.pk, parts.number, pk) for pk in parts.section_ids]
        if time.monotonic() > deadline:
            break
    return counted


def _batches(places: list[Place], rules: dict[int, Rules]) -> Iterator[Parts]:
    for (survey, part), section_ids in _by_part(places):
        for first in range(0, len(section_ids), _SECTIONS_PER_QUERY):
            yield Parts(rules[survey], section_ids[first : first + _SECTIONS_PER_QUERY], part)


def _by_part(places: list[Place]) -> Iterator[tuple[tuple[int, int], list[int]]]:
    for survey_part, group in groupby(sorted(places), key=lambda place: place[:2]):
        yield survey_part, [section for _, _, section in group]


@transaction.atomic
def _store(counted: _Counted, change_ids: dict[Place, list[int]]) -> None:
    surveys = {survey for survey, _, _ in change_ids}
    # Counters take turns here. Writers of labels and predictions never touch these rows.
    list(Basis.objects.select_for_update().filter(pk__in=surveys).order_by("pk").values("pk"))
    Measure.objects.bulk_create(
        {new.frame_id: new for new in counted.measures}.values(),
        update_conflicts=True,
        unique_fields=["frame"],
        update_fields=["stamp", "intact", "damaged", "found", "figures", "profile"],
    )
    sections = [section for _, _, section in counted.places]
    unsettled = set(Change.objects.filter(section__in=sections).values_list("pk", flat=True))
    places = {place for place in counted.places if unsettled.issuperset(change_ids[place])}
    for (survey, part), section_ids in _by_part(list(places)):
        Tally.objects.filter(survey=survey, part=part, section__in=section_ids).delete()
    Tally.objects.bulk_create(
        new for new in counted.tallies if (new.survey_id, new.part, new.section_id) in places
    )
    Change.objects.filter(pk__in=[pk for place in places for pk in change_ids[place]]).delete()
