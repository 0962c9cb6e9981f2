import numpy as np
import pytest
from PIL import Image

from tests.annotation.images.samples import saved
from tests.annotation.imports.folders import (
    HEIGHT,
    WIDTH,
    label_of,
    photos,
    pixels,
    png,
    problems,
    run,
    write,
)

CRACK = np.zeros((HEIGHT, WIDTH), np.uint8)
CRACK[8:16, 8:24] = CRACK[24:, 32:] = 1


def with_palette(colours):
    image = Image.fromarray(CRACK)
    image.putpalette(colours)
    return saved(image, "PNG")


@pytest.mark.parametrize(
    ("mask", "legend"),
    [
        (png(CRACK), "value,class\n0,intact\n1,crack"),
        (png(CRACK * 255), "Klasse;Wert\nHintergrund;0\nCrack;255"),
        (png(CRACK[..., None] * [255, 0, 0]), "colour,class\n#ff0000,crack"),
        (with_palette([0, 0, 0, 128, 0, 0]), "value,class\n1,crack"),
        (with_palette([0, 0, 0, 128, 0, 0]), 'colour,class\n"128,0,0",crack'),
    ],
)
def test_masks_with_a_list_of_classes(project, tmp_path, mask, legend):
    files = {"masks/0.png": mask, "masks/1.png": png(CRACK * 0), "masks/classes.csv": legend}
    summary = run(project, write(tmp_path / "a", photos(2) | files))

    assert np.array_equal(pixels(project, "0.jpg"), CRACK)
    assert (summary["shapes_by_class"], summary["intact"]) == ({"crack": 2}, 1)
    assert label_of(project, "1.jpg").shapes == []


@pytest.mark.parametrize(
    "files",
    [
        {"0_mask.png": png(CRACK * 255)},
        {"GT/0.png": png(CRACK)},
        {"labels/0.bmp": saved(Image.fromarray(CRACK > 0), "BMP")},
        {"masks/0.jpg": saved(Image.fromarray(np.roll(CRACK, 3) * 255))},
    ],
)
def test_two_tone_masks_without_a_list_get_a_class_that_claims_nothing(project, tmp_path, files):
    summary = run(project, write(tmp_path / "a", photos(1) | files))
    assert (summary["frames_added"], summary["classes_created"]) == (1, ["distress"])
    assert pixels(project, "0.jpg", "distress").sum() == CRACK.sum()


@pytest.mark.parametrize(
    "files",
    [
        {"masks/0.png": png(CRACK * 7), "masks/classes.csv": "value,class\n1,crack"},
        {"masks/0.png": png(CRACK), "masks/classes.csv": "no table"},
        {"masks/0.png": png(255 - CRACK * 255)},
        {"masks/0.png": png(CRACK * 2), "masks/classes.csv": "value,class\n255,crack"},
        {"masks/0.png": png(CRACK[..., None] * [9, 0, 0]), "classes.csv": "value,class\n255,crack"},
    ],
)
def test_masks_whose_meaning_is_in_doubt_are_refused(project, tmp_path, files):
    summary = run(project, write(tmp_path / "a", photos(1) | files))
    assert "masks/0.png" in problems(summary, "rejected")
    assert summary["labels_added"] == 0


def test_photos_in_folders_with_mask_like_names_are_still_frames(project, tmp_path):
    files = {"GT Road/1.jpg": None, "labels/2.jpg": None, "with masks/images/3.png": png(CRACK)}
    assert run(project, write(tmp_path / "a", files))["frames_added"] == 3


def test_a_folder_of_masks_labels_earlier_frames(project, tmp_path):
    folder = write(tmp_path / "May", photos(1))
    run(project, folder)
    later = write(tmp_path / "later", {"0.png": png(CRACK), "classes.csv": "value,class\n1,crack"})
    assert run(project, later, survey="May")["frames_added"] == 0
    assert np.array_equal(pixels(project, "0.jpg"), CRACK)
