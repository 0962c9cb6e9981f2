"""One round of counting: some changed parts are counted again and stored.

Any number of processes may do so at once. Each counts outside a transaction, and stores a part
only if the changes that it set out from are all still there: otherwise another was quicker.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet

from annotation.predictions.models import Scorer
from annotation.statistics.counting.measures import look_up_measures, measure_frames
from annotation.statistics.counting.parts import Parts
from annotation.statistics.counting.rules import Rules, current_rules
from annotation.statistics.counting.tallying import tally
from annotation.statistics.models import Basis, Change, Measure, Tally

Place = tuple[int, int, int]  # survey, part, section

_CHANGES_PER_ROUND = 200
_SECTIONS_PER_QUERY = 25
_SECONDS_PER_ROUND = 0.4
_IDS_PER_QUERY = 5000


@dataclass
class _Counted:
    places: list[Place] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)


def count_some(project_id: int, due: QuerySet[Change], deadline: float) -> None:
    places = set(due.values_list("survey", "part", "section")[:_CHANGES_PER_ROUND])
    change_ids: dict[Place, list[int]] = defaultdict(list)
    listed = Change.objects.filter(section__in=[section for _, _, section in places])
    for pk, survey, part, section in listed.values_list("pk", "survey", "part", "section"):
        change_ids[survey, part, section].append(pk)
    # Read after the changes, so that no change is settled by rules older than itself.
    rules = current_rules(project_id)
    scorers = Scorer.objects.filter(project=project_id).in_bulk()
    _store(_count(sorted(places & change_ids.keys()), rules, scorers, deadline), change_ids)


def _count(
    places: list[Place], rules: dict[int, Rules], scorers: dict[int, Scorer], deadline: float
) -> _Counted:
    """It gets something done even if the deadline has passed."""
    counted = _Counted([place for place in places if place[0] not in rules])  # deleted surveys
    for parts in _batches([place for place in places if place[0] in rules], rules):
        measures, stale = look_up_measures(parts)
        # A round's time starts here, or on a busy machine all of it would go into looking up.
        deadline = min(deadline, time.monotonic() + _SECONDS_PER_ROUND)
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
    settled = [pk for place in places for pk in change_ids[place]]
    for first in range(0, len(settled), _IDS_PER_QUERY):
        Change.objects.filter(pk__in=settled[first : first + _IDS_PER_QUERY]).delete()
