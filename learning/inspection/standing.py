"""Where a survey's inspection stands, and what to do next."""

from dataclasses import dataclass

import numpy as np

from annotation.predictions.models import Scorer
from annotation.predictions.storing import active_scorer
from annotation.roads.models import Survey
from learning.inspection.bounds import ERROR_LEVEL
from learning.inspection.estimate import UNSEEN, States
from learning.inspection.models import Audit
from learning.inspection.plan import Plan, plan
from learning.inspection.snapshot import Snapshot, take_snapshot
from learning.inspection.verdict import Verdict
from learning.inspection.weighing import weigh
from learning.scoring.familiarity import is_unfamiliar

DEFAULT_RECALL = 0.9
UNDER_WAY = "An audit of this survey is already under way."
_UNSCORED_SHARE = 0.01  # unreadable frames never get a score


@dataclass(frozen=True)
class Standing:
    survey: Survey
    recall: float
    scorer: Scorer | None
    now: Snapshot
    audits: list[Audit]  # the latest first
    states: States  # the scored and the unseen frames, in the inspect order
    plan: Plan

    @property
    def frames(self) -> int:
        return len(self.now.ids)

    @property
    def opened(self) -> int:
        return int(self.now.opened.sum())

    @property
    def in_review(self) -> int:
        return self.frames - self.opened - self.plan.unseen

    @property
    def candidates_left(self) -> int:
        threshold = self.scorer.distress_threshold if self.scorer else np.inf
        return int((self.now.scores[self.now.unseen] >= threshold).sum())

    @property
    def unscored(self) -> int:
        return int((self.now.scorer_ids[self.now.unseen] != (self.scorer and self.scorer.pk)).sum())

    @property
    def waits_for_scores(self) -> bool:
        return self.unscored > _UNSCORED_SHARE * self.plan.unseen

    @property
    def unfamiliar(self) -> bool:
        return is_unfamiliar(self.survey)

    @property
    def open_audit(self) -> Audit | None:
        return next((audit for audit in self.audits if audit.state == Audit.State.OPEN), None)

    @property
    def closing(self) -> Audit | None:
        """The audit that closed the survey, unless it has been reopened."""
        return None if self.survey.cleared_through is None else self.audits[0]

    @property
    def finished_audits(self) -> list[Audit]:
        return [audit for audit in self.audits if audit.state != Audit.State.OPEN]

    @property
    def obstacle(self) -> str:
        """Why no audit can be drawn now, if so."""
        obstacles = {
            UNDER_WAY: self.open_audit,
            "This survey is closed. Reopen it first.": self.closing,
            "This survey has no frames.": not self.frames,
            "Some frames are in review. Decide on them first.": self.in_review,
            "The active model has not scored the unseen frames yet.": self.waits_for_scores,
            "An audit would not save work yet. Inspect more first.": self.plan.audit_now is None,
        }
        return next((reason for reason, applies in obstacles.items() if applies), "")

    @property
    def verdict_so_far(self) -> Verdict | None:
        return weigh(self.open_audit, self.now) if self.open_audit else None


def standing_of(survey: Survey, recall: float) -> Standing:
    now, audits = take_snapshot(survey), list(survey.audits.select_related("finished_by"))
    order = np.argsort(-now.scores, kind="stable")  # frames without a score come last
    # Labels that came with an import say nothing about how well the order works.
    ranked = now.unseen | (now.opened & ~np.isnan(now.scores))
    states = np.where(now.unseen, UNSEEN, now.damaged).astype(np.int8)[order[ranked[order]]]
    unspent = ERROR_LEVEL - sum(audit.level for audit in audits)
    advice = plan(states, recall, unspent, int((now.damaged & ~ranked).sum()))
    return Standing(survey, recall, active_scorer(survey.project), now, audits, states, advice)
