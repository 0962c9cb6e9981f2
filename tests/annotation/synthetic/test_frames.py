import numpy as np
import pytest

from annotation.synthetic import CLASSES, road_frame


def test_the_seed_decides_the_frame():
    assert np.array_equal(road_frame(1).pixels, road_frame(1).pixels)
    assert not np.array_equal(road_frame(1).pixels, road_frame(2).pixels)


@pytest.mark.parametrize(("width", "height"), [(64, 64), (160, 48), (333, 517), (1920, 1080)])
def test_the_mask_holds_the_classes_asked_for_at_any_size(width, height):
    for seed, name in enumerate(CLASSES):
        pixels, mask = road_frame(seed, width, height, [name])
        assert pixels.shape == (height, width, 3)
        assert set(np.unique(mask)) == {0, CLASSES.index(name) + 1}


@pytest.mark.parametrize("name", CLASSES)
def test_the_mask_lies_where_the_picture_changed(name):
    intact, damaged = road_frame(5, classes=[]), road_frame(5, classes=[name])
    change = np.abs(damaged.pixels[..., 1].astype(int) - intact.pixels[..., 1])
    assert not intact.mask.any()
    assert change[damaged.mask > 0].mean() > 20
    assert change[damaged.mask == 0].mean() < 1
