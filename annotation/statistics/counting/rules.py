"""The settings that figures depend on. Nobody has to report a change: each count compares them."""

from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction

from annotation.classes.models import LabelClass
from annotation.roads.models import Survey
from annotation.statistics.changes import note_survey_changed
from annotation.statistics.class_tree import ClassTree
from annotation.statistics.models import Basis, Change, Tally
from annotation.statistics.scale import Scale, scale_of

_METHOD = 2  # raise it when the way of measuring changes, and installations count again


class Rules(NamedTuple):
    survey: Survey
    version: int
    scale: Scale | None
    tree: ClassTree


def current_rules(project_id: int) -> dict[int, Rules]:
    """By survey id. A survey that was counted by other rules is marked as changed."""
    tree = ClassTree(LabelClass.objects.filter(project=project_id))
    meanings = {
        str(pk): [tree.lineage(pk), tree.feature(pk), pk in tree.distress] for pk in tree.classes
    }
    rules = {}
    for survey in Survey.objects.filter(project=project_id).select_related("basis"):
        geometry = [survey.view, survey.mm_per_pixel, survey.lane_left, survey.lane_right]
        wanted = {
            "method": _METHOD,
            "geometry": geometry,
            "time zone": settings.TIME_ZONE,
            **meanings,
        }
        basis = getattr(survey, "basis", None)
        if basis is None or basis.settings != wanted:
            basis = _adopt(survey, wanted)
        rules[survey.pk] = Rules(survey, basis.version, scale_of(survey), tree)
    return rules


@transaction.atomic
def _adopt(survey: Survey, wanted: dict[str, Any]) -> Basis:
    locked = Basis.objects.select_for_update()
    basis, _ = locked.get_or_create(survey_id=survey.pk, defaults={"settings": wanted})
    # A new class is in no label that has been measured, so it alone changes nothing.
    if any(wanted.get(name) != value for name, value in basis.settings.items()):
        basis.version += 1
        note_survey_changed(survey.pk)
        # With a new scale, a part that frames used to reach into may be empty now.
        counted = Tally.objects.filter(survey=survey).exclude(cells=b"")
        places = counted.values("project_id", "survey_id", "section_id", "part")
        Change.objects.bulk_create(Change(rescored=False, **place) for place in places)
    basis.settings = wanted
    basis.save()
    return basis
