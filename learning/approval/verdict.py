"""The verdict, on one metric that is fixed beforehand: F1 for distress of any class, patch by
patch, with each model at its own threshold."""

from collections.abc import Sequence
from typing import NamedTuple

from learning.approval.evidence import FEWEST_FRAMES, FEWEST_PATCHES
from learning.approval.models import Verdict
from learning.approval.paired import FEWEST_STRETCHES, Paired, paired_test
from learning.engine.metrics import Counts


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str
    gain: float | None = None  # only where the test was run


def judge(stretches: Sequence[Sequence[Counts]], frames: int) -> Judgement:
    """Each stretch has the candidate's counts, then the active model's."""
    if shortage := _shortage(stretches, frames):
        return Judgement(Verdict.TOO_FEW, shortage)
    candidate, baseline = zip(*stretches, strict=True)
    paired = paired_test(candidate, baseline)
    verdict, meaning = _meaning(paired)
    reason = (
        f"On {frames:,} frames labelled blind on {len(stretches):,} held-out stretches, its F1 is "
        f"{abs(paired.gain):.3f} {'lower' if paired.gain < 0 else 'higher'} than the active "
        f"model's. {meaning}"
    )
    return Judgement(verdict, reason, paired.gain)


def _meaning(paired: Paired) -> tuple[Verdict, str]:
    if paired.is_better:
        return Verdict.BETTER, "The gain is too steady from stretch to stretch to be luck."
    if paired.is_worse:
        return Verdict.WORSE, "The loss is too steady from stretch to stretch to be luck."
    if paired.is_same:
        return Verdict.SAME, "Two trainings on the same labels can differ by as much."
    return Verdict.TOO_FEW, "The stretches disagree, so this may be luck. More blind labels help."


def _shortage(stretches: Sequence[Sequence[Counts]], frames: int) -> str:
    if not frames:
        return "There are no blind labels to judge it on yet."
    if frames < FEWEST_FRAMES or len(stretches) < FEWEST_STRETCHES:
        return (
            f"A verdict needs {FEWEST_FRAMES} frames labelled blind on {FEWEST_STRETCHES} held-out "
            f"stretches. So far there {'is' if frames == 1 else 'are'} {frames:,} "
            f"on {len(stretches):,}."
        )
    if sum(sides[0].hits + sides[0].misses for sides in stretches) < FEWEST_PATCHES:
        return f"The {frames:,} frames labelled blind show too little distress to judge a model on."
    return ""
