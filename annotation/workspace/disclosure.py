"""The one gate through which anything of a model reaches the workspace."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from annotation.predictions.maps import ProbabilityMap
from annotation.predictions.models import Prediction, Scorer
from annotation.predictions.storing import load_map
from annotation.queue.models import BLIND_PURPOSES, Assignment, PoolEntry
from annotation.roads.models import Frame
from annotation.workspace.models import Sighting
from fissura.accounts.models import User


@dataclass(frozen=True)
class Opinion:
    """What a model makes of one frame."""

    scorer: Scorer
    map: ProbabilityMap

    @property
    def thresholds(self) -> dict[int, float | None]:
        return dict(zip(self.scorer.class_ids, self.scorer.thresholds, strict=True))


def is_blind(frame: Frame) -> bool:
    """It stays so once labelled, or a correction could bring the model into the label."""
    reserved = PoolEntry.objects.filter(frame=OuterRef("pk"), reserved__in=BLIND_PURPOSES)
    assigned = Assignment.objects.filter(frame=OuterRef("pk"), purpose__in=BLIND_PURPOSES)
    sampled = Frame.objects.filter(Q(Exists(reserved)) | Q(Exists(assigned)), pk=frame.pk)
    return frame.blind or sampled.exists()


def disclose(frame: Frame, user: User) -> Opinion | None:
    """None on a blind frame. Otherwise it is put on record that the person has seen the model."""
    prediction = Prediction.objects.select_related("scorer").filter(frame=frame).first()
    if prediction is None or is_blind(frame) or (found := load_map(prediction)) is None:
        return None
    Sighting.objects.bulk_create(
        [Sighting(frame=frame, user=user, scorer=prediction.scorer)],
        update_conflicts=True,
        unique_fields=["frame", "user"],
        update_fields=["scorer"],
    )
    return Opinion(prediction.scorer, found)


def scorer_seen(frame: Frame, user: User) -> int | None:
    return Sighting.objects.filter(frame=frame, user=user).values_list("scorer", flat=True).first()
