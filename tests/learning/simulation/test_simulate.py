import json

import cv2
import pytest
from click.testing import CliRunner

from annotation.stretches.models import FrameRole
from fissura.cli.main import main
from tests.learning.engine.scenes import CRACK, scene
from tests.support.factories import class_id, label, make_frames


def add_labelled(project, user, count, role, every):
    for number in range(count):
        picture, (answer,) = scene(number, [] if number % every else [CRACK], 128, 128)
        image = cv2.imencode(".png", picture.read())[1].tobytes()
        (frame,) = make_frames(project, 1, image=image, role=role)
        label(frame, user, [shape | {"class_id": class_id(project)} for shape in answer.shapes])


@pytest.fixture
def simulate(project, monkeypatch, tmp_path):
    monkeypatch.setattr("fissura.bootstrap.set_up", lambda: None)  # the test database is ready
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["simulate", *arguments])


def test_it_plots_the_queue_against_random_and_changes_nothing(project, expert, simulate, tmp_path):
    add_labelled(project, expert, 40, FrameRole.TRAIN, every=8)
    add_labelled(project, expert, 4, FrameRole.TEST, every=2)
    models = list(project.scorers.all())
    quick = ["--seeds", "1", "--steps", "2"]
    result = json.loads(simulate(*quick, "--survey", "Spring", "--json").stdout)
    assert result["labels"] == [20, 40]
    assert result["average_precision"].keys() == {"balanced", "random"}
    assert all(0 < value <= 1 for value in result["average_precision"]["balanced"])
    assert (tmp_path / "simulation.png").read_bytes().startswith(b"\x89PNG")
    assert "entropy" in simulate(*quick, "--labels", "20", "--strategy", "entropy").stdout
    assert list(project.scorers.all()) == models


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs 40 labelled frames"),
        (["--survey", "Autumn"], "no survey “Autumn”"),
        (["--strategy", "random"], "must be one of"),
        (["--out", "plot.docx"], "must end in"),
        (["--out", "missing/plot.png"], "cannot be written"),
    ],
)
def test_it_says_what_is_missing(simulate, arguments, message):
    result = simulate(*arguments)
    assert result.exit_code == 1
    assert message in result.stderr
