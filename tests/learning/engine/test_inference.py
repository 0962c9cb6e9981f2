from functools import partial

import numpy as np
import pytest
import torch

from annotation.geometry.shapes import box
from annotation.images.decode import decode
from fissura.errors import InputError
from learning.engine import inference, tiling
from learning.engine.examples import Picture
from learning.engine.inference import predict
from learning.engine.summary import Summary
from tests.learning.engine.scenes import scene, scenes


def predicted(model, picture):
    (prediction,) = predict(model, [picture])
    return prediction


def test_a_bad_file_yields_its_error_and_the_rest_go_on(crack_model, tmp_path):
    (tmp_path / "text.jpg").write_text("not a picture")
    text, gone = (Picture(partial(decode, tmp_path / name)) for name in ("text.jpg", "gone.jpg"))
    damaged, intact = scene(1).picture, scene(2, shows=[]).picture
    results = list(predict(crack_model, [damaged, text, gone, intact]))
    assert [isinstance(each, InputError) for each in results] == [False, True, True, False]
    assert results[0].summary.score > crack_model.card.threshold > results[3].summary.score


def test_a_frame_scores_the_same_in_any_batch(crack_model):
    pictures = [each.picture for each in [*scenes(3), scene(3, width=100), *scenes(2)]]
    for picture, batched in zip(pictures, predict(crack_model, pictures), strict=True):
        alone = predicted(crack_model, picture)
        np.testing.assert_allclose(batched.maps, alone.maps, atol=1e-4)
        np.testing.assert_allclose(batched.summary[:4], alone.summary[:4], atol=1e-3)


def test_folding_batch_norm_changes_nothing(crack_model):
    picture = scene(1).picture
    plain = crack_model.network(torch.tensor(picture.read())[None, None].float()).sigmoid()
    np.testing.assert_allclose(predicted(crack_model, picture).maps, plain[0].detach(), atol=1e-4)


def test_tiles_leave_no_seams(crack_model, monkeypatch):
    picture = scene(1, width=1300, height=1100).picture
    monkeypatch.setattr(tiling, "TILE", 4096)
    whole = predicted(crack_model, picture)
    monkeypatch.setattr(tiling, "TILE", 256)
    np.testing.assert_allclose(predicted(crack_model, picture).maps, whole.maps, atol=1e-4)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (17, 500), (333, 47)])
@pytest.mark.parametrize("mm_per_pixel", [None, 0.3, 5])
def test_any_size_gives_a_map_of_that_size(crack_model, width, height, mm_per_pixel):
    picture = scene(1, width=width, height=height).picture._replace(mm_per_pixel=mm_per_pixel)
    prediction = predicted(crack_model, picture)
    assert prediction.full_size().shape == (height, width)
    assert np.isfinite([*prediction.summary[:4], *prediction.summary.embedding]).all()


def test_a_finer_camera_is_brought_to_the_working_scale(crack_model):
    picture = scene(1).picture
    fine = Picture(lambda: picture.read().repeat(2, 0).repeat(2, 1), mm_per_pixel=0.5)
    usual, scaled = predicted(crack_model, picture), predicted(crack_model, fine)
    assert scaled.cell == 2 * usual.cell
    np.testing.assert_allclose(scaled.maps, usual.maps, atol=1e-4)


def test_nothing_counts_outside_the_region_of_interest(crack_model):
    corner = predicted(crack_model, scene(1).picture._replace(region=[box((0, 0, 32, 32), None)]))
    assert corner.distress[:2, :2].all()
    assert np.count_nonzero(corner.distress) == 4
    assert corner.summary.score < crack_model.card.threshold


def test_running_out_of_memory_halves_the_batch(crack_model, monkeypatch):
    asked = []

    def small_device(network, grey):
        asked.append(len(grey))
        if len(grey) > 2:
            raise torch.OutOfMemoryError
        return tiling.tiled_features(network, grey)

    pictures = [each.picture for each in scenes(8)]
    expected = [each.summary.score for each in predict(crack_model, pictures)]
    monkeypatch.setattr(inference, "tiled_features", small_device)
    assert [e.summary.score for e in predict(crack_model, pictures)] == pytest.approx(
        expected, 1e-3
    )
    assert asked[:3] == [8, 4, 2]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_a_gpu_that_is_short_of_memory_gives_the_scores_of_the_cpu(crack_model, monkeypatch):
    pictures = [each.picture for each in scenes(24, width=1920, height=1080)]
    torch.cuda.empty_cache()
    before = torch.cuda.memory_stats()["num_ooms"]
    room = torch.cuda.memory_reserved() + 700_000_000
    torch.cuda.set_per_process_memory_fraction(room / torch.cuda.mem_get_info()[1])
    try:
        on_gpu = [each.distress for each in predict(crack_model, pictures)]
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > before
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    on_cpu = [each.distress for each in predict(crack_model, pictures)]
    assert np.allclose(on_gpu, on_cpu, atol=0.02)


def test_an_endless_stream_is_read_only_a_little_ahead(crack_model):
    picture, numbers = scene(1).picture, iter(range(10**9))
    next(predict(crack_model, (picture for _ in numbers)))
    assert next(numbers) < 2000


def test_a_summary_survives_storage(crack_model):
    summary = predicted(crack_model, scene(1).picture).summary
    stored = Summary.from_bytes(summary.to_bytes())
    assert len(summary.to_bytes()) < 256
    np.testing.assert_allclose(np.hstack(stored), np.hstack(summary), atol=1e-3)
