import numpy as np
import pytest

from fissura.errors import InputError
from learning.engine.paper.gaps import read_gaps
from tests.learning.engine.paper.chunks import write_chunks


@pytest.mark.parametrize(("side", "kept", "dtype"), [(64, 64, np.float32), (128, 100, np.uint8)])
def test_chunks_are_read_with_their_labels(tmp_path, side, kept, dtype):
    train = read_gaps(write_chunks(tmp_path, side, dtype=dtype), budget=200)["train"]
    assert train.pixels.shape == (200, kept, kept)
    middle_row = train.pixels[:, kept // 2].mean(axis=1)
    assert middle_row[train.labels == 1] == pytest.approx(25.5, abs=1)
    assert middle_row[train.labels == 0] == pytest.approx(127.5, abs=4)


def test_several_sets_of_patches_must_be_told_apart(tmp_path):
    write_chunks(write_chunks(tmp_path, 64, count=50), 96, count=50)
    with pytest.raises(InputError, match=r"ZEB_50k_64.*ZEB_50k_96"):
        read_gaps(tmp_path, 200)
    assert read_gaps(tmp_path / "v2" / "ZEB_50k_96", 200)["test"].pixels.shape[-1] == 96


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_bytes(b""), "cannot be read"),
        (lambda path: np.save(path, np.array([{}]), allow_pickle=True), "cannot be read"),
        (lambda path: np.save(path, np.zeros(3)), "one label each"),
    ],
)
def test_a_bad_chunk_is_named(tmp_path, spoil, message):
    spoil(next(write_chunks(tmp_path, count=50).glob("**/valid/*_1_y.npy")))
    with pytest.raises(InputError, match=f"valid_chunk_1.*{message}"):
        read_gaps(tmp_path, 200)


def test_a_folder_without_chunks_is_refused(tmp_path):
    with pytest.raises(InputError, match="no GAPs patch chunks"):
        read_gaps(tmp_path, 200)
