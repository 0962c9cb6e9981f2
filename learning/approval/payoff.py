"""The learning curve: whether more labelling still pays."""

import math
from typing import Any, NamedTuple

from fissura.accounts.models import Project
from learning.approval.charts import Dot, Line, line_chart
from learning.approval.models import Report
from learning.approval.paired import LEAST_GAIN
from learning.versions.models import Origin, State


class Point(NamedTuple):
    labelled_frames: int
    f1: float
    number: int


class LearningCurve(NamedTuple):
    chart: dict[str, Any]
    advice: str


def learning_curve(project: Project) -> LearningCurve | None:
    reports = Report.objects.filter(
        version__project=project, version__origin=Origin.TRAINED, f1__isnull=False
    ).exclude(version__state=State.REJECTED)
    rows = reports.order_by("pk").values_list("version__labelled_frames", "f1", "version__number")
    points = sorted({row[0]: Point._make(row) for row in rows}.values())
    if not points:
        return None
    dots = [Dot(x, y, f"Model {number}: F1 {y:.3f} from {x:,} frames") for x, y, number in points]
    line = Line([dot.x for dot in dots], [dot.y for dot in dots], dots)
    chart = line_chart([line], "Labelled training frames", "F1", _round_up(dots[-1].x))
    return LearningCurve(chart, _advice(points))


def _advice(points: list[Point]) -> str:
    """Each doubling of the labels tends to bring less than the last."""
    last = points[-1]
    halves = [point for point in points if 2 * point.labelled_frames <= last.labelled_frames]
    if not halves:
        return "It is too early to say whether more labelling pays. Look again at twice the labels."
    half = halves[-1]
    change = (
        f"From {half.labelled_frames:,} to {last.labelled_frames:,} labelled frames, "
        f"F1 went from {half.f1:.2f} to {last.f1:.2f}."
    )
    if last.f1 - half.f1 >= LEAST_GAIN:
        return f"More labelling still pays. {change}"
    return f"More labels of the same kind bring little. {change} Try new roads or rare classes."


def _round_up(count: float) -> int:
    """To a number whose quarters are round too."""
    step = int(4 * 10 ** max(0, math.floor(math.log10(count / 4))))
    return math.ceil(count / step) * step
