"""Worked examples, on frames of 4 m by 2 m with a lane of 3 m: a cell is 100 by 100 pixels."""

import numpy as np
import pytest

from annotation.geometry.masks import mask_shape
from annotation.geometry.raster import Window, rasterise
from annotation.statistics.grid.grading import band, grade, profile_of, save_profile
from fissura.errors import InputError
from tests.annotation.statistics.support import line, mark, only, top_down_frames
from tests.support.factories import class_id, label, make_frames, make_section, make_survey


@pytest.fixture
def grid(project, expert, client_for):
    def read(**query):
        address = f"/api/projects/default/sections/{make_section(project).pk}/grid/"
        return client_for(expert).get(address, query).json()

    return read


@pytest.fixture
def survey_of(project, expert, grid):
    """Labels a frame at each station with its shapes, or leaves it unlabelled for None."""

    def evaluate(shapes_at, **query):
        frames = top_down_frames(project, shapes_at)
        for frame, shapes in zip(frames, shapes_at.values(), strict=True):
            if shapes is not None:
                label(frame, expert, shapes)
        return grid(**query)["lanes"][""]

    return evaluate


def values(evaluation):
    return {name: found["value"] for name, found in evaluation["features"].items()}


def test_a_hundred_metres_have_300_cells(project, survey_of):
    shapes_at = {station: [] for station in range(0, 100, 2)}
    shapes_at[0] = [line(project, "crack", (60, 150), (340, 150))]  # across all three strips
    shapes_at[10] = [mark(project, "pothole", (140, 90, 160, 110))]  # on a corner of four cells
    shapes_at[20] = [mark(project, "inlaid patch", (100, 25, 200, 175))]  # 1.5 m² in four cells
    shapes_at[30] = [mark(project, "applied patch", (0, 0, 80, 100))]  # 0.3 m² inside the lane
    shapes_at[40] = [mark(project, "bleeding", (260, 0, 280, 200))]
    shapes_at[50] = [line(project, "open joint", (200, 25), (200, 175))]
    shapes_at[60] = [line(project, "crack", (20, 0), (20, 200))]  # beside the lane

    [evaluation] = survey_of(shapes_at)
    assert (evaluation["from_m"], evaluation["to_m"]) == (0, 100)
    found = values(evaluation)
    assert found.pop("ONA") == pytest.approx(1.5, abs=0.02)
    cells = {name: share * 300 for name, share in found.items()}
    assert cells == pytest.approx({"RISS": 3, "AUS": 4, "EFLI": 1.5, "AFLI": 0.3, "BIN": 2}, 1e-3)
    assert evaluation["crack_length"]["value"] == pytest.approx(2.8, abs=0.02)
    assert all(found["complete"] for found in evaluation["features"].values())


def test_the_road_runs_up_the_image_and_a_short_length_has_its_own_cells(project, survey_of):
    top = [mark(project, "pothole", (60, 10, 70, 20))]
    rows = survey_of({0: [], 2: top}, length=3)
    assert [(row["from_m"], row["to_m"]) for row in rows] == [(0, 3), (3, 4)]
    assert [values(row)["AUS"] for row in rows] == pytest.approx([0, 1 / 3])


@pytest.mark.parametrize("start", [0, 498], ids=["inside a part", "across two parts"])
def test_overlapping_frames_count_once(project, survey_of, start):
    def shapes(shift):
        patch = mark(project, "inlaid patch", (50, 20 + shift, 150, 80 + shift))
        return [patch, line(project, "crack", (300, 0), (300, 200))]

    [evaluation] = survey_of({start: shapes(0), start + 1: shapes(100)})
    assert values(evaluation)["EFLI"] == pytest.approx(0.6 / 9, 1e-4)
    assert values(evaluation)["RISS"] == pytest.approx(3 / 9)
    assert evaluation["crack_length"]["value"] == pytest.approx(3, abs=0.05)
    assert only(project)["area_m2_by_class"]["inlaid patch"] == pytest.approx(0.6)


def test_frames_that_only_touch_lose_nothing(project, survey_of):
    whole = [mark(project, "applied patch", (0, 0, 400, 200))]
    survey_of({0.33: whole, 2.33: whole, 4.33: whole})
    assert only(project)["area_m2_by_class"]["applied patch"] == pytest.approx(24)


def test_unlabelled_road_makes_every_figure_a_lower_bound(project, survey_of):
    [evaluation] = survey_of({0: [mark(project, "pothole", (60, 10, 70, 20))], 2: None})
    found = evaluation["features"]["AUS"]
    assert (found["value"], found["examined"]) == pytest.approx((1 / 12, 0.5), 1e-5)
    assert not found["complete"]


def test_a_feature_that_nobody_looked_for_has_no_value(project, expert, grid):
    label(top_down_frames(project, [0])[0], expert, class_ids=[class_id(project)])
    found = values(grid()["lanes"][""][0])
    assert (found["RISS"], found["AUS"]) == (0, None)


@pytest.mark.parametrize("degrees", [0, 20, 45, 70, 90])
def test_a_mask_is_as_long_as_its_centre_line(project, survey_of, degrees):
    middle = np.array([200, 100])
    reach = 75 * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    drawn = line(project, "crack", middle - reach, middle + reach, width=6)
    mask = mask_shape(rasterise([drawn], Window(0, 0, 400, 200)), class_id(project))
    [evaluation] = survey_of({0: [mask]})
    assert evaluation["crack_length"]["value"] == pytest.approx(1.5, rel=0.03)


@pytest.mark.parametrize("kind", ["thin box", "wide outline"])
def test_boxes_and_wide_outlines_mark_cells_but_have_no_length(project, survey_of, kind):
    shape = mark(project, "crack", (60, 10, 64, 190))
    if kind == "wide outline":
        shape |= {"kind": "polygon", "points": [[60, 10], [140, 10], [140, 190], [60, 190]]}
    [evaluation] = survey_of({0: [shape]})
    assert values(evaluation)["RISS"] == pytest.approx(2 / 6)
    assert (evaluation["crack_length"]["value"], evaluation["crack_length"]["complete"]) == (
        0,
        False,
    )


def test_new_lane_edges_features_and_bounds_apply_at_once(project, survey_of, grid):
    project.classes.create(name="sealed", colour="#000000", parent_id=class_id(project))
    [evaluation] = survey_of({0: [mark(project, "sealed", (10, 110, 30, 120))], 2: []})
    assert values(evaluation)["RISS"] == 0

    project.surveys.update(lane_left=0)
    assert values(grid()["lanes"][""][0])["RISS"] == pytest.approx(1 / 12, 1e-5)
    project.classes.filter(name="sealed").update(grid_feature="AUS")
    project.sections.update(start_m=0, end_m=1)
    found = values(grid()["lanes"][""][0])
    assert (found["RISS"], found["AUS"]) == pytest.approx((0, 1 / 3))


def test_lanes_have_their_own_grids(project, expert, grid):
    [left], [right] = (top_down_frames(project, [0], lane=lane) for lane in "12")
    label(left, expert, [mark(project, "pothole", (60, 10, 70, 20))])
    label(right, expert)
    shares = {lane: values(rows[0])["AUS"] for lane, rows in grid()["lanes"].items()}
    assert shares == pytest.approx({"1": 1 / 6, "2": 0}, 1e-5)


def test_it_says_what_is_missing(project, grid):
    make_frames(project, 1, station_m=None)
    assert grid()["lanes"] == {}
    assert grid()["missing"] == [
        "a top-down view",
        "a scale in mm per pixel",
        "lane edges",
        "stations",
    ]


def test_the_worst_feature_gives_the_grade(project, survey_of):
    save_profile(project, 100, {"AUS": [5, 25, 50], "ONA": [10, 20, 30]})
    [evaluation] = survey_of({0: [mark(project, "pothole", (60, 10, 260, 20))], 2: []})
    grades = {name: found["grade"] for name, found in evaluation["features"].items()}
    assert (grades["AUS"], grades["ONA"], grades["RISS"]) == (3.5, 1, None)
    assert evaluation["grade"]["value"] == 3.5


def test_example_limits_never_grade_a_real_road(project):
    make_survey(project, "Demo", synthetic=True)
    assert profile_of(project).limits
    make_survey(project, "Real")
    assert not profile_of(project).limits


def test_grades_run_through_the_limits():
    grades = [grade(value, [2, 10, 20]) for value in (0, 2, 6, 10, 20, 25, 99)]
    assert grades == [1, 1.5, 2.5, 3.5, 4.5, 5, 5]
    assert [band(value) for value in (1.49, 1.5, 2.5, 3.5, 4.5)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("limits", [[1, None, 3], [3, 2, 1], [0, 1, 2], [1, 2, 101]])
def test_unsound_limits_are_refused(project, limits):
    with pytest.raises(InputError, match="RISS"):
        save_profile(project, 100, {"RISS": limits})
