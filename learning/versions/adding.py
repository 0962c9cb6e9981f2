from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Max

from annotation.classes.lookup import classes_by_name, name_key
from annotation.classes.models import LabelClass
from fissura.accounts.models import Project
from fissura.errors import InputError
from learning.engine.card import Card, ModelClass, read_card
from learning.versions.files import store_file
from learning.versions.lookup import lock_versions, versions_of
from learning.versions.models import Lesson, Origin, State, Version


def add_candidate(
    project: Project,
    path: Path,
    origin: Origin,
    *,
    classes: Mapping[str, LabelClass] | None = None,
    lessons: Sequence[Lesson] = (),
    **fields: Any,
) -> Version:
    """Keep a model file as the project's one waiting candidate.

    `classes` is the project's classes by name, from when the model's were named after them.
    """
    card = read_card(path)
    matched = _matching_classes(card, classes or classes_by_name(project))
    stored = store_file(project, path)
    with transaction.atomic():
        lock_versions(project)
        versions_of(project).filter(state=State.CANDIDATE).update(state=State.SUPERSEDED)
        version = Version.objects.create(
            project=project,
            number=project.scorers.aggregate(last=Max("number", default=0))["last"] + 1,
            origin=origin,
            file=stored.name,
            sha256=stored.sha256,
            network=card.network,
            calibrated=card.calibrated,
            class_ids=[each.pk for each in matched],
            class_names=[own.name for own in matched.values()],
            thresholds=[own.threshold for own in matched.values()],
            distress_threshold=card.threshold,
            **fields,
        )
        for lesson in lessons:
            lesson.version = version
        Lesson.objects.bulk_create(lessons)
    return version


def _matching_classes(
    card: Card, by_name: Mapping[str, LabelClass]
) -> dict[LabelClass, ModelClass]:
    matched: dict[LabelClass, ModelClass] = {}
    for own in card.classes:
        if (found := by_name.get(name_key(own.name))) and not found.archived:
            matched.setdefault(found, own)
    if not any(each.is_distress for each in matched):
        names = ", ".join(each.name for each in card.classes)
        raise InputError(
            f"This project has no distress class that the model knows ({names}). "
            "Add or rename a class, then try again."
        )
    return matched
