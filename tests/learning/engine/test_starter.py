import hashlib

from annotation.synthetic import CLASSES
from benchmarks.support import roads
from learning.engine.evaluation import sampled
from learning.engine.metrics import curve
from learning.engine.model import load_model
from learning.engine.provenance import fingerprint, trained_on
from learning.engine.starter import STARTER_PATH


def test_it_is_small_and_knows_the_default_classes():
    assert STARTER_PATH.stat().st_size <= 2_000_000
    assert tuple(each.name for each in load_model(STARTER_PATH).card.classes) == CLASSES


def test_it_finds_distress_on_a_road_that_it_never_saw(road_data):
    images = roads.image_paths("dnit-rs386")
    hashes = {fingerprint(hashlib.sha256(image.read_bytes()).hexdigest()) for image in images}
    assert trained_on(STARTER_PATH)
    assert not trained_on(STARTER_PATH) & hashes
    examples = [roads.masked_example(image) for image in images[::8]]
    samples = sampled(load_model(STARTER_PATH), examples, roads.CLASSES)[None]
    assert curve(*samples).peak_f1.value > 0.72
