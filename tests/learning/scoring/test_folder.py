import numpy as np
import pytest
from PIL import Image

from annotation.synthetic import road_frame
from fissura.errors import InputError
from fissura.progress import silent
from learning.engine.model import load_model
from learning.engine.starter import STARTER_PATH
from learning.scoring.folder import predict_files


@pytest.fixture
def images(tmp_path):
    (tmp_path / "images/north").mkdir(parents=True)
    return tmp_path / "images"


def run(images, out):
    return predict_files(load_model(STARTER_PATH), images, out, silent)


def test_each_image_gets_a_grey_map_at_its_upright_size(images):
    pixels, mask = road_frame(3, 500, 301, classes=["crack", "crack"])
    Image.fromarray(pixels).save(images / "a.b.JPG", "JPEG", quality=95)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(pixels).save(images / "north/a.b.jpg", exif=exif)
    (images / "broken.png").write_text("no image")
    (images / "._a.b.JPG").write_text("what a Mac leaves behind")

    for _ in range(2):  # the second run must not take the first one's maps for images
        scores, unreadable = run(images, images / "maps")
        assert set(scores) == {"a.b.png", "north/a.b.png"}
        assert list(unreadable) == [str(images / "broken.png")]

    with Image.open(images / "maps/a.b.png") as written:
        assert (written.mode, written.size) == ("L", (500, 301))
        probability = np.asarray(written)
    assert probability[mask > 0].mean() > 2 * probability[mask == 0].mean()
    with Image.open(images / "maps/north/a.b.png") as turned:
        assert turned.size == (301, 500)


def test_one_file_will_do(images, tmp_path):
    Image.new("L", (40, 30)).save(images / "one.png")
    assert list(run(images / "one.png", tmp_path).scores) == ["one.png"]


@pytest.mark.parametrize(
    ("names", "out", "message"),
    [
        ([], "maps", "no images"),
        (["a.jpg", "a.png"], "maps", "2 images would be written to a.png"),
        (["a.png"], "images", "mix with the images"),
        (["a.png", "images/a.jpg"], ".", "would replace the image"),
    ],
)
def test_nothing_is_overwritten_unasked(images, tmp_path, names, out, message):
    for name in names:
        (images / name).parent.mkdir(exist_ok=True)
        Image.new("L", (40, 30)).save(images / name)
    with pytest.raises(InputError, match=message):
        run(images, tmp_path / out)
