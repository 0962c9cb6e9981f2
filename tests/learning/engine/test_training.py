from collections.abc import Sequence
from functools import partial

import numpy as np
import pytest
import torch

from annotation.geometry.shapes import bounds, box
from annotation.geometry.truth import Label
from fissura.errors import InputError
from learning.engine.evaluation import sampled
from learning.engine.examples import Example, LabelClass, Picture
from learning.engine.metrics import counts_at
from learning.engine.model import Model, with_head
from learning.engine.training import train
from learning.engine.training.selection import MOST_CONSIDERED, shortlist, shown_classes
from tests.learning.engine.scenes import CLASSES, CRACK, POTHOLE, STEPS, precision, scene, scenes


def missing():
    raise FileNotFoundError(2, "No such file")


def names(model):
    return [each.name for each in model.card.classes]


def test_it_learns_from_lines_and_chooses_a_threshold_that_works(crack_model):
    samples = sampled(crack_model, scenes(10, first=900), CLASSES)[None]
    assert crack_model.card.calibrated
    assert counts_at(*samples, crack_model.card.threshold).f1 > 0.85


def test_a_class_that_no_label_shows_is_left_out(crack_model):
    assert names(crack_model) == ["crack"]


def test_it_learns_from_boxes():
    boxed = [
        Example(picture, [Label([box(bounds(s), s["class_id"]) for s in label.shapes], [CRACK.id])])
        for picture, (label,) in scenes(12)
    ]
    model = train(boxed, [], CLASSES, steps=STEPS)
    assert precision(model) > 0.85
    assert not model.card.calibrated


def test_a_new_class_is_added_and_partial_labels_do_not_erase_the_old_one(crack_model):
    # These frames show cracks too, but their labels speak only about potholes.
    partial = [
        Example(picture, [Label(label.shapes[1:], [POTHOLE.id])])
        for picture, (label,) in scenes(12, first=200, shows=CLASSES)
    ]
    before = crack_model.network.head.weight.clone()
    model = train(partial, [], CLASSES, start=crack_model, replay=scenes(3), steps=STEPS)
    assert names(model) == ["crack", "pothole"]
    assert precision(model, "pothole", shows=[POTHOLE]) > 0.8
    assert precision(model, "crack") > 0.85
    assert torch.equal(crack_model.network.head.weight, before)


def test_a_child_class_teaches_its_parent():
    alligator = LabelClass(13, "alligator crack", parent_id=CRACK.id)
    model = train(scenes(2, shows=[alligator]), [], [*CLASSES, alligator], steps=1)
    assert names(model) == ["crack", "alligator crack"]


def test_a_seed_gives_the_same_model_again_on_any_number_of_cores(monkeypatch, request):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))

    def weights(seed, cores):
        torch.set_num_threads(cores)
        model = train(scenes(2), [], CLASSES, seed=seed, steps=3)
        assert torch.get_num_threads() == cores
        return model.network.head.weight

    first = weights(seed=1, cores=1)
    assert torch.equal(first, weights(seed=1, cores=2))
    assert not torch.equal(first, weights(seed=2, cores=2))


@pytest.mark.parametrize(
    ("examples", "classes", "message"),
    [
        ([], CLASSES, "No distress"),
        (scenes(2, shows=[]), CLASSES, "No distress"),
        (scenes(2), [CRACK._replace(is_distress=False), POTHOLE], "No distress"),
        ([Example(Picture(missing), scene(0).labels)], CLASSES, "could be read"),
    ],
)
def test_labels_that_teach_nothing_make_no_model(examples, classes, message):
    with pytest.raises(InputError, match=message):
        train(examples, [], classes, steps=1)


def test_unreadable_and_tiny_frames_do_not_stop_a_run():
    broken = Example(Picture(missing), scene(0).labels)
    examples = [broken, scene(1, width=9, height=5), scene(2)]
    assert names(train(examples, examples, CLASSES, steps=2)) == ["crack"]


def test_a_diverged_loss_makes_no_model(crack_model):
    network = with_head(crack_model.network, [0])
    network.head.weight.data.fill_(3e38)
    with pytest.raises(InputError, match="diverged"):
        train(scenes(2), [], CLASSES, start=Model(crack_model.card, network), steps=3)


def test_progress_can_cancel_a_run():
    def cancel(done, total, step=""):
        if step == "Training":
            raise TimeoutError

    with pytest.raises(TimeoutError):
        train(scenes(2), [], CLASSES, steps=10_000, progress=cancel)


class ManyLabels(Sequence):
    """A million frames, of which one in 200 shows a pothole."""

    def __init__(self):
        self.kinds, self.looked_at = [scene(0), scene(1, shows=[POTHOLE])], 0

    def __len__(self):
        return 1_000_000

    def __getitem__(self, index):
        self.looked_at += 1
        return self.kinds[index % 200 == 0]


def test_a_run_looks_at_a_bounded_sample_that_keeps_rare_classes():
    labels = ManyLabels()
    chosen = shortlist(labels, 100, np.random.default_rng(0))
    assert labels.looked_at == MOST_CONSIDERED
    assert len(chosen) == 100
    assert sum(POTHOLE.id in shown_classes(example) for example in chosen) >= 10
