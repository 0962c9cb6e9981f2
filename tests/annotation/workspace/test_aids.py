from base64 import b64decode
from io import BytesIO

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from annotation.geometry.raster import Window, rasterise
from annotation.predictions.maps import ProbabilityMap
from annotation.workspace.least_cost import follow_crack
from tests.support.factories import make_frames, predict

CRACK = np.array([[30, 100], [90, 60], [150, 130], [220, 70], [290, 100]])


def asphalt(width=320, height=192):
    return np.random.default_rng(0).integers(100, 150, (height, width), dtype=np.uint8)


def share_within(points, wanted, distance, size=(320, 192)):
    def pixels(line, width):
        return rasterise(
            [{"kind": "polyline", "points": line, "width": width}], Window(0, 0, *size)
        )

    return pixels(wanted.tolist(), 2 * distance)[pixels(points, 1)].mean()


def test_strictness_moves_the_threshold(api, frames, scorer):
    predict(scorer, frames[0], distress=0.4)
    found = {s: api.get(frames[0], "suggestions", strictness=s).json() for s in (0.2, 0.5)}
    assert [len(found[s]["shapes"]) for s in (0.2, 0.5)] == [1, 0]
    assert list(found[0.5]["thresholds"].values()) == scorer.thresholds


def test_the_heat_map_and_its_least_certain_spot_lie_on_the_finding(api, frames, scorer):
    predict(scorer, frames[0], distress=0.5)
    heat = api.get(frames[0], "heat").json()
    [(x, y)] = heat["least_certain"]
    assert 64 < x < 128
    assert 64 < y < 96
    picture = Image.open(BytesIO(b64decode(heat["probability"].split(",")[1])))
    assert [edge * heat["cell"] for edge in picture.getbbox()] == [64, 64, 128, 96]


def test_neighbours_stay_in_the_lane_and_in_order_even_at_one_station(api, project):
    lane = make_frames(project, 9, lane="1", position=7)
    make_frames(project, 2, lane="2", position=7)
    assert [f["id"] for f in api.get(lane[4], "neighbours").json()] == [f.pk for f in lane[1:8]]


def test_a_trace_follows_a_crack_through_a_shadow(api, project):
    grey = cv2.polylines(asphalt(), [CRACK], False, (60,), 2)
    grey[:, 130:200] //= 2
    [frame] = make_frames(project, 1, image=cv2.imencode(".jpg", grey)[1].tobytes())
    points = api.trace(frame, [30, 100], [290, 100]).json()["points"]
    assert share_within(points, CRACK, 4) > 0.95
    assert api.trace(frame, [30, 100], [900, 100]).status_code == 400


@pytest.mark.parametrize("row", [3, 8])
def test_the_model_decides_between_two_equal_cracks(row):
    routes = {
        r: np.array([[30, 96], [60, r * 16 + 8], [260, r * 16 + 8], [290, 96]]) for r in (3, 8)
    }
    grey = cv2.polylines(asphalt(), list(routes.values()), False, (60,), 2)
    likely = np.zeros((1, 12, 20), np.float32)
    likely[0, row] = 1
    points = follow_crack(grey, [30, 96], [290, 96], ProbabilityMap(likely, 16))
    assert share_within(points, routes[row], 4) > 0.95


def test_a_long_trace_is_searched_at_a_reduced_size():
    grey = cv2.polylines(asphalt(1920, 1152), [CRACK * 6], False, (60,), 5)
    points = follow_crack(grey, [180, 600], [1740, 600])
    assert share_within(points, CRACK * 6, 8, (1920, 1152)) > 0.95


@given(st.integers(1, 90), st.integers(1, 90), st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_a_trace_joins_any_two_points_inside_any_frame(width, height, shares):
    start, end = (np.reshape(shares, (2, 2)) * (width, height)).tolist()
    points = follow_crack(asphalt(width, height), start, end)
    assert [points[0], points[-1]] == [start, end]
    assert all(0 <= x <= width and 0 <= y <= height for x, y in points)
