import numpy as np
import pytest
import torch

from annotation.synthetic import road_frame
from benchmarks.support.roads import CLASSES, mask_label
from fissura.errors import InputError
from learning.engine.examples import Example, Picture
from learning.engine.inference import predict
from learning.engine.model import load_model
from learning.engine.network import build_network
from learning.engine.training import train


@pytest.mark.parametrize(
    ("name", "options", "weights"),
    [
        ("asinvos", {}, 3_974_758),
        ("asinvos-mod", {}, 18_281_126),
        ("rcd", {"patch": 99}, 270_362),
        ("rcd", {}, 155_162),
    ],
)
def test_weight_counts_match_the_sources(name, options, weights):
    assert sum(p.numel() for p in build_network(name, 2, options).parameters()) == weights


@pytest.mark.parametrize(
    ("name", "options", "rows"),
    [
        ("asinvos", {}, 9),
        ("asinvos", {"regulariser": "both", "coding": "topological", "patch": 96}, 2),
        ("asinvos-mod", {}, 2),
        ("rcd", {"patch": 99}, 9),
        ("rcd", {}, 9),
    ],
)
@torch.no_grad()
def test_one_pass_over_a_frame_equals_patch_by_patch(name, options, rows):
    torch.manual_seed(0)
    network = build_network(name, 3, options).eval()
    step, side, extra = network.stride, network.patch, 2 * network.margin
    frame = torch.rand(1, 1, rows * step + extra, 2 * step + extra) * 255
    corners = [(row * step, column * step) for row in range(rows) for column in range(2)]
    one_by_one = network.classify(
        torch.cat([frame[..., y : y + side, x : x + side] for y, x in corners])
    )
    assert one_by_one.std(dim=0).min() > 1e-4
    torch.testing.assert_close(network(frame)[0].flatten(1).T, one_by_one, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize(
    ("regulariser", "drops", "normalises"),
    [
        ("dropout", True, False),
        ("batchnorm", False, True),
        ("both", True, True),
        ("none", False, False),
    ],
)
def test_regularisers(regulariser, drops, normalises):
    network = build_network("rcd", 2, {"regulariser": regulariser}).train()
    patches = torch.rand(4, 1, 64, 64) * 255
    assert (not torch.equal(network.classify(patches), network.classify(patches))) == drops
    assert any(isinstance(m, torch.nn.BatchNorm2d) for m in network.modules()) == normalises


def test_max_norm_bounds_the_weights_into_each_unit():
    network = build_network("rcd", 2, {"max_norm": 0.5})
    network.constrain()
    norms = [p.detach().flatten(1).norm(dim=1).max() for p in network.parameters() if p.ndim == 4]
    assert max(norms[1:]) == pytest.approx(0.5, abs=1e-4)


def test_topological_coding_finds_shadow_asphalt_and_paint():
    rng = np.random.default_rng(0)
    grey = np.concatenate(
        [rng.normal(mean, 9, n) for mean, n in ((45, 900), (120, 8000), (220, 500))]
    )
    network = build_network("rcd", 2, {"coding": "topological"})
    network.prepare(torch.tensor(grey))
    coded = network.coding(torch.tensor([[[[45.0, 120.0, 220.0]]]]))[0, :, 0]
    torch.testing.assert_close(coded, 2 * torch.eye(3) - 1, atol=0.05, rtol=0)


@pytest.mark.parametrize("options", [{"regulariser": "x"}, {"coding": "x"}, {"patch": 10_000}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="must be"):
        build_network("rcd", 2, options)


@pytest.mark.parametrize(
    ("name", "options"), [("asinvos", {"max_norm": 2}), ("asinvos-mod", {}), ("rcd", {"patch": 99})]
)
def test_the_loop_trains_saves_and_scores_with_each(name, options, tmp_path):
    pixels, mask = road_frame(0, 150, 100, ["crack", "pothole"])
    example = Example(Picture(lambda: pixels[..., 1].copy()), [mask_label(mask, CLASSES)])
    model = train([example], [], CLASSES, network=name, options=options, steps=1)
    model.save(tmp_path / "model")
    [before] = predict(model, [example.picture])
    [after] = predict(load_model(tmp_path / "model"), [example.picture])
    assert before.full_size().shape == (100, 150)
    assert len(before.maps) == 2
    assert np.array_equal(before.maps, after.maps)
