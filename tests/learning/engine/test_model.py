import json
from dataclasses import asdict

import numpy as np
import pytest
import torch
from safetensors.torch import save_file

from fissura.errors import InputError
from learning.engine.card import METADATA_KEY, read_card
from learning.engine.examples import LabelClass
from learning.engine.inference import predict
from learning.engine.model import load_model
from learning.engine.starter import STARTER_PATH
from tests.learning.engine.scenes import scene


def maps_of(model):
    return next(predict(model, [scene(1).picture])).maps


def write(path, model, weights=None, **changes):
    tensors = {name: value.contiguous() for name, value in model.network.state_dict().items()}
    card = json.dumps(asdict(model.card) | changes)
    save_file(tensors | (weights or {}), path, {METADATA_KEY: card})
    return path


def test_a_saved_model_predicts_the_same(crack_model, tmp_path):
    crack_model.save(tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.card == crack_model.card == read_card(tmp_path / "model")
    np.testing.assert_allclose(maps_of(loaded), maps_of(crack_model), atol=1e-6)


@pytest.mark.parametrize(
    "changes",
    [
        {"network": "os:system"},
        {"network": []},
        {"options": {"width": 10**9}},
        {"options": []},
        {"threshold": float("nan")},
        {"threshold": "high"},
        {"steps": -1},
        {"steps": 10**30},
        {"classes": []},
        {"classes": 3},
        {"classes": [["crack", False, 0.5]]},
        {"classes": [["cr\0ack", True, 0.5]]},
        {"classes": [["crack", True, 0.5], ["pothole", True, 0.5]]},
        {"surprise": 1},
        {"weights": {"head.bias": torch.tensor([float("inf")])}},
        {"weights": {"head.bias": torch.zeros(7)}},
        {"weights": {"extra": torch.zeros(1)}},
    ],
    ids=str,
)
def test_a_tampered_file_is_refused(crack_model, tmp_path, changes):
    assert load_model(write(tmp_path / "sound", crack_model))
    with pytest.raises(InputError):
        load_model(write(tmp_path / "tampered", crack_model, **changes))


def test_other_files_are_refused(crack_model, tmp_path):
    torch.save(crack_model.network.state_dict(), tmp_path / "pickle")
    save_file({"weight": torch.zeros(1)}, tmp_path / "foreign")
    (tmp_path / "cut").write_bytes(write(tmp_path / "whole", crack_model).read_bytes()[:-100])
    for name in ("pickle", "foreign", "cut", "absent"):
        with pytest.raises(InputError):
            load_model(tmp_path / name)


def test_a_model_moves_to_another_project_by_class_name():
    starter = load_model(STARTER_PATH)
    theirs = [LabelClass(7, "Schlagloch"), LabelClass(8, "manhole"), LabelClass(9, "CRACK", False)]
    adapted = starter.adapted(theirs, renamed={"pothole": "Schlagloch"})
    assert [each[:2] for each in adapted.card.classes] == [("CRACK", False), ("Schlagloch", True)]
    np.testing.assert_allclose(maps_of(adapted), maps_of(starter)[:2], atol=1e-5)
    with pytest.raises(InputError, match="none of the model's distress classes"):
        starter.adapted(theirs)
