from collections.abc import Mapping

from django.db import transaction
from django.db.models import F

from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.predictions.storing import Scored, store_predictions
from annotation.review.doubts import note_doubts
from annotation.roads.models import Frame, FrameState
from fissura.errors import InputError
from fissura.jobs.heartbeat import storable
from learning.engine.prediction import Prediction
from learning.engine.strategies import priority
from learning.scoring.framing import framing_of
from learning.scoring.models import Chunk, Unreadable
from learning.scoring.sweeps import lacking_score, update_sweep
from learning.versions.models import Version


def scored(version: Version, frame: Frame, prediction: Prediction) -> Scored:
    summary = prediction.summary
    classes = zip(version.class_ids, summary.class_scores, version.thresholds, strict=True)
    return Scored(
        frame.pk,
        teach=priority(summary, frame.pk),
        distress=summary.score,
        uncertainty=summary.uncertainty,
        found_class_ids=[class_id for class_id, score, least in classes if score >= least],
        embedding=summary.to_bytes(),
        packed_map=pack_map(ProbabilityMap(prediction.maps, prediction.cell)),
        framing=framing_of(frame.survey),
    )


def store_chunk(version: Version, chunk: Chunk, results: Mapping[int, Scored | InputError]) -> int:
    """Store the results for the frames that still want them, and say how many were scores."""
    wanted = lacking_score(Frame.objects.filter(pk__in=results), version)
    states = dict(wanted.values_list("pk", "state"))
    kept = {pk: results[pk] for pk in sorted(states)}
    if scores := [result for result in kept.values() if isinstance(result, Scored)]:
        store_predictions(version, scores)
    if labelled := [pk for pk, state in states.items() if state == FrameState.CONFIRMED]:
        note_doubts(version, labelled)
    unreadable = [
        Unreadable(frame_id=pk, project=version.project, reason=storable(str(result)))
        for pk, result in kept.items()
        if isinstance(result, InputError)
    ]
    with transaction.atomic():
        Unreadable.objects.bulk_create(unreadable, ignore_conflicts=True)
        if Chunk.objects.filter(pk=chunk.pk).delete()[0]:
            update_sweep(version.project, done=F("done") + len(chunk.frame_ids))
    return len(scores)
