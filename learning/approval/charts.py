"""Small line charts, laid out for the template models/chart.html. Both axes start at 0."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from learning.approval.models import Report

# The plot's edges inside a view box of 400 × 250.
LEFT, TOP, RIGHT, BOTTOM = 50, 10, 382, 208
TICKS = (0, 0.25, 0.5, 0.75, 1)


class Dot(NamedTuple):
    x: float
    y: float
    title: str


class Line(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]
    dots: Sequence[Dot] = ()


def line_chart(
    lines: Sequence[Line], x_title: str, y_title: str, most_x: int | None = None
) -> dict[str, Any]:
    """Values are shares, but for x values where `most_x` is given."""

    def left(x: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * x / (most_x or 1):.1f}"

    def top(y: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * y:.1f}"

    return {
        "x_title": x_title,
        "y_title": y_title,
        "x_ticks": [
            (left(t * (most_x or 1)), f"{t * most_x:,.0f}" if most_x else f"{t:.0%}") for t in TICKS
        ],
        "y_ticks": [(top(t), f"{t:.2f}" if most_x else f"{t:.0%}") for t in TICKS],
        "lines": [
            {
                "points": " ".join(f"{left(x)},{top(y)}" for x, y in zip(xs, ys, strict=True)),
                "dots": [(left(dot.x), top(dot.y), dot.title) for dot in dots],
            }
            for xs, ys, dots in lines
        ],
    }


def report_charts(report: Report) -> dict[str, dict[str, Any]]:
    if not report.figures:
        return {}

    def lines(x: str, y: str) -> list[Line]:
        sides = zip(report.figures["curves"], report.figures["overall"]["sides"], strict=True)
        return [
            Line(curve[x], curve[y], [Dot(point[x], point[y], "At its threshold")])
            for curve, point in sides
        ]

    return {
        "Precision and recall": line_chart(
            lines("recall", "precision"), "Distress found (recall)", "Precision"
        ),
        "ROC curve": line_chart(
            lines("false_alarm_rate", "recall"), "Intact road flagged", "Distress found (recall)"
        ),
    }
