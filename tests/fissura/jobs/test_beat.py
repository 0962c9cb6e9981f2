import pytest

from fissura.jobs.beat import take_turn
from fissura.jobs.kinds import Periodic, periodic_tasks
from tests.fissura.jobs.samples import ERRORS


def hit_a_full_disk():
    raise ERRORS["disk"]


def hit_a_bug():
    raise KeyError("bug")


def test_every_periodic_task_runs_on_a_new_installation(transactional_db, project, caplog):
    for task in periodic_tasks().values():
        take_turn(task)
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("handler", "says", "traceback"),
    [("hit_a_full_disk", "The disk is full.", False), ("hit_a_bug", "sample failed.", True)],
)
def test_a_failed_turn_is_logged_and_ends_nothing(
    transactional_db, caplog, handler, says, traceback
):
    take_turn(Periodic("sample", f"{__name__}.{handler}", 1))
    assert says in caplog.text
    assert ("Traceback" in caplog.text) == traceback
