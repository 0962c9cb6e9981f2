import numpy as np
import pytest

from annotation.geometry.shapes import box
from annotation.geometry.truth import Label
from learning.engine.card import Card, ModelClass
from learning.engine.examples import Example, Picture
from learning.engine.patches import patch_samples, patch_scores
from learning.engine.prediction import Prediction
from tests.learning.engine.scenes import CLASSES, CRACK, POTHOLE

CARD = Card("fissura", {}, (ModelClass("crack", True), ModelClass("pothole", True)))


def samples_of(label, width, height=70):
    maps = np.full((2, -(-height // 16), -(-width // 16)), 0.2, np.float32)
    prediction = Prediction(maps, maps[0], 16, width, height, summary=None)
    return patch_samples(prediction, Example(Picture(load=None), [label]), CLASSES, CARD)


def test_a_patch_scores_the_mean_of_its_highest_eighth():
    probability = np.zeros((70, 130), np.uint8)
    probability[:4, :64], probability[10:20, 64:] = 255, 51
    assert patch_scores(probability).tolist() == [pytest.approx([0.5, 0.2])]


def test_unclear_ignored_and_overhanging_patches_are_dropped():
    shapes = [
        box((0, 0, 32, 1), CRACK.id),
        box((64, 0, 95, 1), CRACK.id),
        box((128, 0, 129, 1), None),
        box((256, 0, 290, 9), POTHOLE.id),
    ]
    samples = samples_of(Label(shapes, [CRACK.id, POTHOLE.id]), width=350)
    assert samples[None].is_distress.tolist() == [True, False, True]
    assert samples["crack"].is_distress.tolist() == [True, False, False]
    assert samples["pothole"].is_distress.tolist() == [False, False, False, True]


def test_a_label_for_cracks_says_nothing_about_potholes():
    samples = samples_of(Label([], [CRACK.id]), width=4200)
    assert [len(samples[name].scores) for name in (None, "crack", "pothole")] == [65, 65, 0]
