import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from matplotlib.path import Path

from annotation.geometry.masks import mask_shape
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import box
from annotation.geometry.truth import Label, truth

FRAME = Window(0, 0, 40, 30)
points = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 30)), min_size=3, max_size=8)


def shape(kind, corners, **extra):
    return {"kind": kind, "class_id": 1, "points": corners, "origin": "drawn", **extra}


def test_a_box_and_the_polygon_of_its_corners_cover_their_area():
    corners = [[2, 3], [12, 3], [12, 8], [2, 8]]
    from_box = rasterise([box((2, 3, 12, 8), 1)], FRAME)
    assert from_box.sum() == 50
    assert (rasterise([shape("polygon", corners)], FRAME) == from_box).all()


def test_a_line_is_as_wide_as_stated():
    line = rasterise([shape("polyline", [[5, 10], [35, 10]], width=4)], FRAME)
    assert np.flatnonzero(line[:, 20]).tolist() == [8, 9, 10, 11]


def test_polygons_agree_with_matplotlib():
    random = np.random.default_rng(0)
    centres = np.dstack(np.meshgrid(np.arange(40), np.arange(30))).reshape(-1, 2) + 0.5
    for _ in range(30):
        corners = random.uniform(-5, 45, (7, 2))
        expected = Path(corners).contains_points(centres).reshape(30, 40)
        assert (rasterise([shape("polygon", corners.tolist())], FRAME) == expected).all()


@given(arrays(bool, (30, 40)))
def test_masks_round_trip(pixels):
    encoded = mask_shape(pixels, 1)
    assert (rasterise([encoded] if encoded else [], FRAME) == pixels).all()


@given(points, st.integers(0, 30), st.integers(0, 20))
def test_a_window_shows_the_same_pixels_as_the_whole_frame(corners, left, top):
    window = Window(left, top, 10, 10)
    for drawn in (shape("polygon", corners), shape("polyline", corners, width=3.3)):
        whole = rasterise([drawn], FRAME)
        assert (rasterise([drawn], window) == whole[window.within(0, 0)]).all()


def test_a_label_says_nothing_of_other_classes_or_ignored_regions():
    label = Label([box((0, 0, 20, 30), 1), box((0, 0, 10, 30), None)], class_ids=[1])
    present, known = truth([label], [1, 2], FRAME)
    assert present.sum(axis=(1, 2)).tolist() == [300, 0]
    assert known.sum(axis=(1, 2)).tolist() == [900, 0]


def test_a_later_patch_decides_only_its_own_region():
    whole = Label([box((0, 0, 20, 10), 1)], [1])
    patch = Label([], [1], region=[box((0, 0, 5, 30), None)])
    assert truth([whole, patch], [1], FRAME).present.sum() == 150


def test_a_child_class_counts_for_its_parent():
    label = Label([box((0, 0, 5, 5), 2)], class_ids=[2])
    present, known = truth([label], [1], FRAME, parents={2: 1})
    assert (present.sum(), known.sum()) == (25, 25)
