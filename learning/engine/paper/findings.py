"""Tests the paper's seven findings against a comparison's results."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np
from scipy import stats

from learning.engine.paper.results import Result

Verdict = Literal["reproduced", "not reproduced", "not decidable at this budget"]
Figure = tuple[str, str]  # a row, and the name of one of its figures

_PAPER_NETS = ("asinvos", "asinvos-mod", "rcd", "rcd-99")


class Claim(NamedTuple):
    """The paper says that `higher` is above `lower`."""

    higher: Figure
    lower: Figure


class Evidence(NamedTuple):
    claim: Claim
    difference: float
    margin: float  # half of Welch's 95% interval over the seeds; infinite where nothing is known

    @property
    def holds(self) -> bool | None:
        return self.difference > 0 if abs(self.difference) > self.margin else None


class Finding(NamedTuple):
    statement: str
    evidence: list[Evidence]

    @property
    def verdict(self) -> Verdict:
        outcomes = {item.holds for item in self.evidence}
        if False in outcomes:
            return "not reproduced"
        return "not decidable at this budget" if None in outcomes else "reproduced"


def _beats(winner: str, loser: str, figure: str = "test F1") -> Claim:
    higher, lower = (loser, winner) if figure.endswith("BER") else (winner, loser)
    return Claim((higher, figure), (lower, figure))


FINDINGS = {
    "Every CNN beats CrackIT": [_beats(row, "crackit") for row in _PAPER_NETS],
    # F1 falls with the share of distress, which differs between the splits; BER does not.
    "Every model does worse on the other road than on validation": [
        Claim((row, "test BER"), (row, "validation BER")) for row in (*_PAPER_NETS, "crackit")
    ],
    "Dropout alone and batch norm alone beat both together": [
        _beats("asinvos", "asinvos-both"),
        _beats("asinvos-batchnorm", "asinvos-both", "test BER"),
    ],
    "Weight decay and max-norm hurt": [
        _beats("asinvos", "asinvos-decay"),
        _beats("asinvos", "asinvos-maxnorm"),
    ],
    "Topological input coding hurts": [_beats("asinvos", "asinvos-topological")],
    "ASINVOS-mod wins on validation and loses on test": [
        _beats("asinvos-mod", "asinvos", "validation F1"),
        _beats("asinvos", "asinvos-mod"),
    ],
    "The ASINVOS net leads RCD at 99 px, which leads RCD at 64 px": [
        _beats("asinvos", "rcd-99"),
        _beats("asinvos", "rcd"),
        _beats("rcd-99", "rcd"),
    ],
}


def findings(results: Mapping[str, Result]) -> Iterator[Finding]:
    """The findings for which all rows were run."""
    for statement, claims in FINDINGS.items():
        if all(row in results for claim in claims for row, _ in claim):
            yield Finding(statement, [_weigh(claim, results) for claim in claims])


def _weigh(claim: Claim, results: Mapping[str, Result]) -> Evidence:
    higher, lower = (results[row].figures[figure] for row, figure in claim)
    difference = float(np.mean(higher) - np.mean(lower))
    if min(len(higher), len(lower)) < 2 or any(results[row].undertrained for row, _ in claim):
        return Evidence(claim, difference, np.inf)
    interval = stats.ttest_ind(higher, lower, equal_var=False).confidence_interval()
    return Evidence(claim, difference, float(interval.high - interval.low) / 2)
