"""Puts a varied choice of frames at the head of the teach order."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from annotation.predictions.models import Prediction
from annotation.predictions.priorities import set_teach_priorities
from annotation.predictions.storing import active_scorer
from annotation.queue.models import PoolEntry
from annotation.roads.models import Frame
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.progress import Progress
from learning.engine.coldstart import summarise_without_model
from learning.engine.strategies import SHORTLIST, Candidate, priority, rerank
from learning.engine.summary import Summary
from learning.scoring.familiarity import lesson_summaries, unfamiliar_surveys
from learning.training.examples import picture_of
from learning.training.labels import training_labels
from learning.versions.models import Version

MOST_LABELLED = 2000
UNSCORED_PRIORITY = -1.0


def rank(version: Version) -> None:
    project = version.project
    scored = _teach_order(project).filter(scorer=version)
    new_ground = scored.filter(survey__in=list(unfamiliar_surveys(project)))
    shortlist = _first_ids(new_ground) or _first_ids(scored)
    labelled, earlier = _latest_labelled(project), _picked(project)
    stored = Prediction.objects.filter(pk__in={*shortlist, *labelled, *earlier}, scorer=version)
    summaries = lesson_summaries(version) | {
        pk: Summary.from_bytes(packed)
        for pk, packed in stored.values_list("pk", "embedding")
        if packed
    }
    picks = rerank(_candidates(shortlist, summaries), _candidates(labelled, summaries))
    dropped = {
        pk: priority(summaries[pk], pk) if pk in summaries else UNSCORED_PRIORITY for pk in earlier
    }
    _write(project, version, dropped | picks)


def rank_without_model(project: Project, progress: Progress) -> None:
    """From the sample that is spread over the sections, pick what stands out from its road."""
    shortlist = _first_ids(_teach_order(project))
    frames = Frame.objects.filter(pk__in=shortlist).prefetch_related("survey")
    summaries = {}
    for done, frame in enumerate(frames):
        progress(done, len(shortlist), "Looking for likely distress")
        with suppress(InputError):
            summaries[frame.pk] = summarise_without_model(picture_of(frame))
    picks = rerank(_candidates(shortlist, summaries), _candidates(_latest_labelled(project), {}))
    _write(project, None, dict.fromkeys(_picked(project), UNSCORED_PRIORITY) | picks)


def _teach_order(project: Project) -> QuerySet[PoolEntry]:
    entries = PoolEntry.objects.filter(project=project, reserved="", trains=True)
    return entries.order_by("-teach")


def _first_ids(entries: QuerySet[PoolEntry]) -> list[int]:
    return list(entries.values_list("pk", flat=True)[:SHORTLIST])


def _picked(project: Project) -> list[int]:
    return _first_ids(_teach_order(project).filter(teach__gt=1))


def _latest_labelled(project: Project) -> list[int]:
    latest = training_labels(project).order_by("-confirmed_at")
    return list(latest.values_list("frame", flat=True)[:MOST_LABELLED])


def _candidates(frame_ids: Sequence[int], summaries: Mapping[int, Summary]) -> list[Candidate]:
    frames = Frame.objects.filter(pk__in=frame_ids).order_by("pk")
    return [
        Candidate(pk, summaries.get(pk), section, position)
        for pk, section, position in frames.values_list("pk", "section", "position")
    ]


@transaction.atomic
def _write(project: Project, version: Version | None, priorities: Mapping[int, float]) -> None:
    active = active_scorer(project)
    if (active and active.pk) == (version and version.pk):
        set_teach_priorities(priorities)
