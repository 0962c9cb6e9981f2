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


@dataclass(frozen=True)
class Sight:
    """Whether one person may see the model on one frame."""

    frame: Frame
    is_blind: bool
    is_on_record: bool = False

    def disclose(self) -> Opinion | None:
        """None on a blind frame. Otherwise it goes on record that the model has been seen."""
        prediction = None if self.is_blind else getattr(self.frame, "prediction", None)
        if prediction is None or (found := load_map(prediction)) is None:
            return None
        if not self.is_on_record:
            note_model_seen([self.frame.pk])
        return Opinion(prediction.scorer, found)


def sight_of(frame: Frame, user: User) -> Sight:
    """A frame stays blind once labelled, or a correction could bring the model into its label."""
    was_blind = Q(purpose=Purpose.AUDIT) | Q(purpose__in=BLIND_PURPOSES, user=user)
    assigned = Assignment.objects.filter(was_blind, frame=OuterRef("pk"))
    hidden = Frame.objects.filter(held_blind() | Q(Exists(assigned)), pk=frame.pk)
    return Sight(frame, hidden.exists())


def sight_on_claiming(frame: Frame, assignment: Assignment) -> Sight:
    """Needs no query: the claim has just read the frame's reservation, and recorded the model."""
    is_blind = frame.blind or assignment.is_blind
    return Sight(frame, is_blind, is_on_record=assignment.scorer_id is not None)


def scorer_shown(frame: Frame, assignment: Assignment | None) -> int | None:
    """Which model may have swayed an answer. The page's own word is never taken for it."""
    if assignment and assignment.scorer_id:
        return assignment.scorer_id
    seen = Prediction.objects.filter(frame=frame, frame__in=ModelSeen.objects.values("pk"))
    return seen.values_list("scorer", flat=True).first()
