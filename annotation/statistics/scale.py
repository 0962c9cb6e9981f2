"""Where a top-down frame's pixels lie on the road."""

from typing import NamedTuple

from annotation.roads.models import CameraView, Survey

STRIPS = 3


class Scale(NamedTuple):
    metres_per_pixel: float
    lane: tuple[float, float] | None  # its edges, in shares of the frame's width

    def strip_edges(self, width: int) -> list[int]:
        """The pixel columns that cut the lane in three; none if its edges are unknown."""
        if self.lane is None:
            return []
        left, right = self.lane
        return [round(width * (left + (right - left) * n / STRIPS)) for n in range(STRIPS + 1)]


def scale_of(survey: Survey) -> Scale | None:
    if survey.view != CameraView.TOP_DOWN or not survey.mm_per_pixel:
        return None
    left, right = survey.lane_left, survey.lane_right
    lane = None if left is None or right is None or left >= right else (left, right)
    return Scale(survey.mm_per_pixel / 1000, lane)


def missing_for_grid(survey: Survey, has_stations: bool) -> list[str]:
    needs = {
        "a top-down view": survey.view == CameraView.TOP_DOWN,
        "a scale in mm per pixel": bool(survey.mm_per_pixel),
        "lane edges": survey.lane_left is not None and survey.lane_right is not None,
        "stations": has_stations,
    }
    return [name for name, is_met in needs.items() if not is_met]
