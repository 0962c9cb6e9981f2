"""Where a survey's inspection stands, and what to do next."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotation.geometry.masks import Mask
from annotation.predictions.models import Scorer
from annotation.predictions.storing import active_scorer
from annotation.roads.models import Survey
from annotation.statistics.census import Census, read_census
from annotation.statistics.counting.catching_up import catch_up_on_labels
from annotation.statistics.figures import Kind
from learning.inspection.bounds import ERROR_LEVEL
from learning.inspection.estimate import States
from learning.inspection.models import Audit
from learning.inspection.plan import Plan, plan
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
    now: Census
    scored: int  # the unseen frames that the active model has scored
    scores_lag: bool
    audits: list[Audit]  # the latest first
    states: States  # the scored and the unseen frames, in the inspect order
    plan: Plan

    @property
    def frames(self) -> int:
        return len(self.now)

    @property
    def opened(self) -> int:
        return int(np.count_nonzero(self.now.opened))

    @property
    def in_review(self) -> int:
        return self.frames - self.opened - self.plan.unseen

    @property
    def candidates_left(self) -> int:
        threshold = self.scorer.distress_threshold if self.scorer else np.inf
        return int(np.count_nonzero(self.now.unseen & (self.now.scores >= threshold)))

    @property
    def unscored(self) -> int:
        return self.plan.unseen - self.scored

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

    @cached_property
    def verdict_so_far(self) -> Verdict | None:
        return weigh(self.open_audit, self.now) if self.open_audit else None


def standing_of(survey: Survey, recall: float) -> Standing:
    scores_lag = catch_up_on_labels(survey.project_id)
    now, figures = read_census(survey)
    scorer = active_scorer(survey.project)
    _, numbers, counts = figures.of(Kind.SCORED_BY)
    scored = int(counts[numbers == scorer.number].sum()) if scorer else 0
    audits = list(survey.audits.select_related("finished_by").defer("drawn", "sections"))
    # Labels that came with an import say nothing about how well the order works.
    ranked = now.unseen | (now.opened & ~np.isnan(now.scores))
    states = _in_inspect_order(now, ranked)
    unspent = ERROR_LEVEL - sum(audit.level for audit in audits)
    advice = plan(states, recall, unspent, int(np.count_nonzero(now.damaged & ~ranked)))
    return Standing(survey, recall, scorer, now, scored, scores_lag, audits, states, advice)


def _in_inspect_order(now: Census, wanted: Mask) -> States:
    """The highest score first, frames without one last, and ties as the census has them.

    One sort of integers does it, ten times as fast as a stable `argsort`: the bits of a float
    that is not negative rise with its value.
    """
    bits = np.fmax(now.scores + 0, -1).view(np.int32)  # + 0 makes -0.0 plain 0
    keys = ~bits.astype(np.int64) << 32
    keys |= np.arange(0, len(now) << 2, 4)
    keys |= now.findings
    keys = keys[wanted]
    keys.sort()
    return keys.astype(np.int8) & 3
