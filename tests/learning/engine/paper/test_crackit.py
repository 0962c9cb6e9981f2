import numpy as np
import pytest

from learning.engine.paper.crackit import Parameters, crack_strength

PARAMETERS = Parameters(25, 1.4, 32, 0.04, 1.8, 25, 4)


def asphalt():
    return np.random.default_rng(0).normal(120, 6, (192, 256))


def strength(grey):
    return crack_strength(grey.clip(0, 255).astype(np.uint8), PARAMETERS)


def test_a_crack_is_found_in_sun_and_shade_alike():
    grey = asphalt()
    grey[100:102] *= 0.5
    found = strength(grey * np.linspace(0.7, 1.3, 256)) > 0
    assert found[100:102].mean() > 0.95
    assert found.sum() - found[99:103].sum() == 0


@pytest.mark.parametrize(
    ("area", "grey_value"), [(np.s_[:, 100:120], 235), (np.s_[90:108, 90:108], 50)]
)
def test_paint_and_round_stains_are_not_cracks(area, grey_value):
    grey = asphalt()
    grey[area] = grey_value
    assert not strength(grey).any()
