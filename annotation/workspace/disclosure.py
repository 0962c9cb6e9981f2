"""The one gate through which anything of a model reaches the workspace and the grid."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from annotation.labels.blindness import held_blind, note_model_seen
from annotation.labels.models import ModelSeen
from annotation.predictions.maps import ProbabilityMap
from annotation.predictions.models import Prediction, Scorer
from annotation.predictions.storing import load_map
from annotation.queue.models import BLIND_PURPOSES, Assignment, Purpose
from annotation.roads.models import Frame
from fissura.accounts.models import User


@dataclass(frozen=True)
class Opinion:
    """What a model makes of one frame."""

    scorer: Scorer
    map: ProbabilityMap

    def thresholds_for(self, asked: Collection[int]) -> dict[int, float | None]:
        """By class id, in the map's order. None for a class that is not to be suggested."""
        pairs = zip(self.scorer.class_ids, self.scorer.thresholds, strict=True)
        return {class_id: at if class_id in asked else None for class_id, at in pairs}


def is_blind(frame: Frame, user: User) -> bool:
    """It stays so once labelled, or a correction could bring the model into the label."""
    was_blind = Q(purpose=Purpose.AUDIT) | Q(purpose__in=BLIND_PURPOSES, user=user)
    assigned = Assignment.objects.filter(was_blind, frame=OuterRef("pk"))
    hidden = Frame.objects.filter(held_blind() | Q(Exists(assigned)), pk=frame.pk)
    return frame.blind or hidden.exists()


def disclose(frame: Frame, user: User, assignment: Assignment | None = None) -> Opinion | None:
    """None on a blind frame. Otherwise it goes on record that the model has been seen."""
    prediction = Prediction.objects.select_related("scorer").filter(frame=frame).first()
    if prediction is None or is_blind(frame, user) or (found := load_map(prediction)) is None:
        return None
    if assignment is None or assignment.scorer_id is None:  # else the assignment is that record
        note_model_seen([frame.pk])
    return Opinion(prediction.scorer, found)


def scorer_shown(frame: Frame, assignment: Assignment | None) -> int | None:
    """Which model may have swayed an answer. The page's own word is never taken for it."""
    if assignment and assignment.scorer_id:
        return assignment.scorer_id
    seen = Prediction.objects.filter(frame=frame, frame__in=ModelSeen.objects.values("pk"))
    return seen.values_list("scorer", flat=True).first()
