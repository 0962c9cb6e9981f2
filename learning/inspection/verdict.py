"""What an audit proves, in figures and in words."""

import math
from dataclasses import dataclass

from learning.inspection.bounds import ERROR_LEVEL, least_recall


@dataclass(frozen=True)
class Verdict:
    recall_asked: float
    frames: int
    never_opened: int
    found: int  # damaged frames, the audit's own included
    sample: int
    unanswered: int  # frames of the sample without a confirmed label; they count as damaged
    hits: int  # damaged frames in the sample
    not_blind: int  # frames of the sample on which a model's output had been shown
    uncovered: int  # unconfirmed frames that were not among those drawn from; they count as missed
    most_missed: int

    @property
    def answered(self) -> int:
        return self.sample - self.unanswered

    @property
    def recall_proved(self) -> float:
        return least_recall(self.found, self.most_missed)

    @property
    def passes(self) -> bool:
        return self.recall_proved >= self.recall_asked

    @property
    def statement(self) -> str:
        if not self.never_opened:
            return "Every frame was opened, so none rests on the model."
        proved = _rounded_down(self.recall_proved)
        if not self.passes:
            return (
                f"The audit proves only that {proved} of the damaged frames were found, "
                f"not the {self.recall_asked:.0%} asked for."
            )
        return (
            f"At least {proved} of the damaged frames were found, "
            f"with {1 - ERROR_LEVEL:.0%} confidence; "
            f"{_rounded_down(self.never_opened / self.frames)} of the frames were never opened."
        )


def _rounded_down(share: float) -> str:
    return f"{math.floor(100 * share + 1e-9)}%"
