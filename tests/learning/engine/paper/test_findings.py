import numpy as np
import pytest

from learning.engine.paper.findings import findings
from learning.engine.paper.results import Result
from learning.engine.paper.runs import Run


def result(scores, patches_seen):
    return Result([Run(patches_seen, 1, {}, np.empty(0))] * len(scores), {"test F1": scores}, 1)


@pytest.mark.parametrize(
    ("plain", "coded", "patches_seen", "verdict"),
    [
        ([0.70, 0.71, 0.72], [0.60, 0.61, 0.62], 10**6, "reproduced"),
        ([0.60, 0.61, 0.62], [0.70, 0.71, 0.72], 10**6, "not reproduced"),
        ([0.60, 0.70, 0.80], [0.58, 0.66, 0.75], 10**6, "not decidable at this budget"),
        ([0.9], [0.1], 10**6, "not decidable at this budget"),
        ([0.70, 0.71, 0.72], [0.60, 0.61, 0.62], 20_000, "not decidable at this budget"),
    ],
)
def test_a_verdict_needs_trained_rows_and_a_gap_beyond_the_seeds(
    plain, coded, patches_seen, verdict
):
    results = {"asinvos": result(plain, patches_seen), "asinvos-topological": result(coded, 10**6)}
    [finding] = findings(results)
    assert (finding.statement, finding.verdict) == ("Topological input coding hurts", verdict)
