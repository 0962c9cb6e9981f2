"""A comparison as a Markdown table, with verdicts on the paper's findings."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from learning.engine.paper.findings import Evidence, findings
from learning.engine.paper.results import Result
from learning.engine.paper.rows import ROWS

_FIGURES = ("train F1", "validation F1", "validation BER", "test F1", "test BER")


def markdown(results: Mapping[str, Result]) -> str:
    parts = [_table(results), _findings(results), _crackit(results)]
    return "\n\n".join("\n".join(lines) for part in parts if (lines := list(part))) + "\n"


def _table(results: Mapping[str, Result]) -> Iterator[str]:
    figures = [name[0].upper() + name[1:] for name in _FIGURES]
    header = ["Row", "Seeds", "Patches seen", "Seconds", *figures, "Frames/s"]
    yield _line(header)
    yield _line(["---", *["---:"] * (len(header) - 1)])
    for row, result in results.items():
        yield _line(
            [
                ROWS[row].title + (" **(undertrained)**" if result.undertrained else ""),
                str(len(result.runs)),
                f"{min(run.patches_seen for run in result.runs):,}",
                f"{np.mean([run.seconds for run in result.runs]):.0f}",
                *(_spread(result.figures[name]) for name in _FIGURES),
                f"{result.frames_per_second:.3g}",
            ]
        )


def _findings(results: Mapping[str, Result]) -> Iterator[str]:
    for finding in findings(results):
        yield f"- {finding.statement}: **{finding.verdict}**."
        yield from (f"  - {_evidence(item)}" for item in finding.evidence)


def _evidence(item: Evidence) -> str:
    (higher, figure), (lower, other) = item.claim
    margin = f" ± {item.margin:.3f}" if math.isfinite(item.margin) else ""
    return f"{figure} of `{higher}` − {other} of `{lower}` = {item.difference:+.3f}{margin}"


def _crackit(results: Mapping[str, Result]) -> Iterator[str]:
    if result := results.get("crackit"):
        errors = np.concatenate([run.trial_errors for run in result.runs])
        yield (
            f"Over {len(errors)} parameter sets, the CrackIT-style detector's training BER ran "
            f"from {errors.min():.3f} to {errors.max():.3f} (median {np.median(errors):.3f})."
        )
    alarms = [
        f"`{row}` {np.mean(r.figures['alarms on paint']):.0%} ({np.mean(r.figures['alarms']):.0%})"
        for row, r in results.items()
        if "alarms on paint" in r.figures
    ]
    if alarms:
        yield f"False alarms on paint (and on the intact test patches): {', '.join(alarms)}."


def _spread(values: Sequence[float]) -> str:
    deviation = f" ± {np.std(values, ddof=1):.3f}" if len(values) > 1 else ""
    return f"{np.mean(values):.3f}{deviation}"


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
