import pytest

from annotation.geometry.shapes import MAX_SHAPES, box, clean_shape, clean_shapes
from fissura.errors import InputError


def test_corners_are_ordered_and_clamped():
    assert clean_shape(box((120, 40, 10, -5), 1), 100, 50)["points"] == [[10, 0], [100, 40]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"points": [[200, 0], [300, 10]]}, "covers nothing"),
        ({"points": [[0, 0], [float("nan"), 10]]}, "finite"),
        ({"kind": "polygon"}, "between 3"),
        ({"kind": "polyline"}, "needs a width"),
        ({"kind": "mask", "runs": [3, 4]}, "add up"),
        ({"kind": "mask", "runs": [100]}, "covers nothing"),
        ({"kind": "mask", "points": [[0, 0], [500, 1]], "runs": [0, 500]}, "whole pixels"),
    ],
)
def test_a_bad_shape_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=message):
        clean_shape(box((0, 0, 10, 10), 1) | changes, 100, 50)


def test_too_many_shapes_are_refused():
    with pytest.raises(InputError, match="10,000 shapes"):
        clean_shapes([box((0, 0, 1, 1), 1)] * (MAX_SHAPES + 1), 10, 10)
