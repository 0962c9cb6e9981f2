"""Each experiment trains with one seed and returns its figures."""

from benchmarks.quality.boxes import RDD_CLASSES, boxed_example, rdd_example
from benchmarks.support import roads
from benchmarks.support.judging import Figures, before_and_after, judged
from learning.engine.examples import LabelClass
from learning.engine.model import Model
from learning.engine.training import train


def masks(seed: int, steps: int | None) -> Figures:
    """Train on dnit-df and test on another road; then go on to learn another camera."""
    old, new = roads.dealt(roads.masked_set("dnit-df")), _cracksc()
    first = _trained(old, roads.CLASSES, seed, steps)
    calibration = old.calibrate + new.calibrate
    second = train(
        new.train, calibration, roads.CLASSES, start=first, replay=old.train, seed=seed, steps=steps
    )
    figures = before_and_after(first, second, old.test, new.test)
    return judged("masks", first, roads.masked_set("dnit-rs386"), roads.CLASSES) | figures


def boxes(seed: int, steps: int | None) -> Figures:
    hands = roads.dealt([boxed_example(image) for image in roads.image_paths("dnit-df")])
    model = _trained(hands, roads.CLASSES, seed, steps)
    return judged("boxes", model, roads.masked_set("dnit-rs386"), roads.CLASSES)


def cameras(seed: int, steps: int | None) -> Figures:
    """The two small sets, each from scratch and tested on its own held-out eighth."""
    rdd = roads.dealt([rdd_example(image) for image in roads.image_paths("rdd2022")], run=5)
    figures: Figures = {}
    for name, hands, classes in [
        ("cracksc", _cracksc(), [roads.CRACK]),
        ("rdd2022", rdd, RDD_CLASSES),
    ]:
        figures |= judged(name, _trained(hands, classes, seed, steps), hands.test, classes)
    return figures


def _cracksc() -> roads.Dealt:
    return roads.dealt(roads.masked_set("cracksc", [roads.CRACK]), run=5)


def _trained(hands: roads.Dealt, classes: list[LabelClass], seed: int, steps: int | None) -> Model:
    return train(hands.train, hands.calibrate, classes, seed=seed, steps=steps)
