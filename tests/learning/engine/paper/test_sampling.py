import numpy as np
import pytest

from annotation.synthetic import road_frame
from benchmarks.support.roads import CLASSES, mask_label
from fissura.errors import InputError
from learning.engine.examples import Example, Picture
from learning.engine.paper.patchsets import Reservoir, centre
from learning.engine.paper.sampling import sample_patches

ASPHALT, CRACK, IGNORED, PAINT = 100, 20, 90, 230


def example(cracked=True):
    """Each pixel's grey value gives away what it is."""
    mask = np.zeros((320, 640), np.uint8)
    mask[:150, 100:103] = cracked
    mask[:, 600:] = 255
    grey = np.choose(mask.clip(max=2), [ASPHALT, CRACK, IGNORED]).astype(np.uint8)
    grey[:, 400:430] = PAINT
    return Example(Picture(lambda: grey), [mask_label(mask, CLASSES)])


def sample(frames, without_paint=False):
    splits = dict.fromkeys(("train", "validation", "test"), frames)
    return sample_patches(splits, CLASSES, 800, without_paint=without_paint)


def count(patch_set, value):
    return (centre(patch_set.pixels, 64) == value).sum(axis=(-2, -1))


@pytest.mark.parametrize(
    ("split", "share"), [("train", 1 / 8), ("validation", 1 / 4), ("test", 1 / 20)]
)
def test_patches_have_the_papers_shares_and_clear_labels(split, share):
    drawn = sample([example()] * 2)[split]
    assert drawn.labels.mean() == pytest.approx(share)
    assert count(drawn, CRACK)[drawn.labels == 1].min() >= 32
    assert not count(drawn, CRACK)[drawn.labels == 0].any()
    assert not count(drawn, IGNORED).any()


def test_paint_can_be_left_out_and_is_then_tested_apart():
    assert count(sample([example()])["train"], PAINT).any()
    without = sample([example()], without_paint=True)
    assert not any(count(without[split], PAINT).any() for split in ("train", "validation", "test"))
    assert count(without["paint"], PAINT).mean() > 500


def test_labels_without_distress_are_refused():
    with pytest.raises(InputError, match="0 patches with distress"):
        sample([example(cracked=False)])


def test_unreadable_and_tiny_frames_are_passed_over(tmp_path):
    missing = Example(Picture((tmp_path / "gone").read_bytes), example().labels)
    tiny = Example(Picture(lambda: road_frame(0, 40, 40).pixels[..., 1]), example().labels)
    assert sample([missing, tiny, example()])["train"].labels.any()


def test_the_reservoir_favours_neither_early_nor_late_patches():
    reservoir = Reservoir(2000, 1, np.random.default_rng(0))
    for value in range(10):
        reservoir.offer(np.full((1500, 1, 1), value, np.uint8), np.ones(1500, bool))
    assert np.bincount(reservoir.pixels.ravel()) == pytest.approx(200, abs=45)
