import json

from click.testing import CliRunner
from django.core.files.storage import default_storage

from fissura.cli.main import main
from learning.versions.lookup import active_version
from tests.support.learning import road_frames


def fissura(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def answer(*arguments):
    return json.loads(fissura(*arguments, "--json").stdout)


def test_train_score_and_predict_need_no_server(project, annotator, tmp_path):
    road_frames(project, 2, labelled_by=annotator)
    [waiting] = road_frames(project, 1)

    trained = answer("train", "--from-scratch", "--approve", "--steps", 10)
    assert (trained["model"], trained["parent"], trained["verdict"]) == (2, None, "too_few")
    assert active_version(project).number == 2
    assert project.decisions.get().user is None

    assert answer("score") == {"model": 2, "scored": 3, "unreadable": 0}
    assert "Model 2 scored 0 frames" in fissura("score").stdout

    predicted = answer("predict", default_storage.path(waiting.file), "--out", tmp_path / "maps")
    [(name, score)] = predicted["scores"].items()
    assert (tmp_path / "maps" / name).is_file()
    assert abs(score - waiting.prediction.distress) < 1e-3


def test_what_is_lacking_is_named(project, tmp_path):
    assert "No training frame has a confirmed label" in answer("train")["error"]["message"]
    (tmp_path / "broken.jpg").write_text("no image")
    refused = fissura("predict", tmp_path / "broken.jpg", "--out", tmp_path / "maps")
    assert (refused.exit_code, "Skipped" in refused.stdout) == (1, True)
    project.scorers.update(is_active=False)
    assert "No model is active" in fissura("predict", tmp_path, "--out", tmp_path / "maps").stderr
