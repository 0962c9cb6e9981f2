import pytest

from learning.engine.gain import doubling, labels_needed
from learning.engine.simulation import PoolFrame, queue_order, rounds
from tests.learning.engine.scenes import CLASSES, CRACK, scene


def pool(every):
    shows = [[CRACK] if number % every == every - 1 else [] for number in range(60)]
    return [PoolFrame(scene(n, each, 128, 128), "A", n * 20) for n, each in enumerate(shows)]


def damaged(revealed):
    return sum(bool(example.labels[0].shapes) for example in revealed)


def test_the_default_finds_rare_distress_from_the_first_round():
    first, second = rounds(pool(10), CLASSES, [4, 8], queue_order("balanced"), seed=0, steps=2)
    (by_lot,) = rounds(pool(10), CLASSES, [4], queue_order("random"), seed=0, steps=2)
    assert damaged(first.revealed) == 4 > damaged(by_lot.revealed)
    assert second.revealed[:4] == first.revealed
    assert len(set(map(id, second.revealed))) == 8


def test_rounds_go_on_while_no_distress_has_turned_up():
    done = rounds(pool(100), CLASSES, [4, 8], queue_order("balanced"), seed=0, steps=2)
    assert [(len(revealed), model) for revealed, model in done] == [(4, None), (8, None)]


@pytest.mark.parametrize(
    ("most", "sizes"), [(5, [5]), (20, [20]), (80, [20, 40, 80]), (100, [20, 40, 80, 100])]
)
def test_rounds_double(most, sizes):
    assert doubling(most) == sizes


@pytest.mark.parametrize(("goal", "needed"), [(0.1, 20), (0.5, 30), (0.7, 80), (0.8, None)])
def test_labels_needed(goal, needed):
    assert labels_needed([20, 40, 80], [0.4, 0.6, 0.7], goal) == pytest.approx(needed)
