"""Label files as other tools write them."""

import json
import zipfile
from base64 import b64encode
from io import BytesIO

import numpy as np
import pycocotools.mask
import pytest

from annotation.labels.models import Revision
from tests.annotation.images.samples import noise, photo
from tests.annotation.imports.folders import (
    HEIGHT,
    WIDTH,
    covered,
    drawn,
    label_of,
    photos,
    pixels,
    png,
    problems,
    run,
    voc,
    write,
)

BOX = [("crack", "box", [[12, 8], [36, 16]])]


@pytest.fixture
def imported(project, tmp_path):
    return lambda files, **options: run(
        project, write(tmp_path / "a", photos(1) | files), **options
    )


def coco(**annotation):
    return {
        "images": [{"id": 1, "file_name": "C:\\old\\0.JPG", "width": WIDTH, "height": HEIGHT}],
        "categories": [{"id": 5, "name": "Crack"}, {"id": 6, "name": "pothole"}],
        "annotations": [{"image_id": "1", "category_id": 5, **annotation}],
    }


def cvat(elements):
    return f'<annotations><image name="0.jpg">{elements}</image></annotations>'


def label_studio(value, **result):
    result |= {"original_width": WIDTH, "original_height": HEIGHT, "value": value}
    answers = [{"result": [result]}, {"result": [], "was_cancelled": True, "updated_at": "2099"}]
    return [{"data": {"image": "/data/upload/3/0a1b2c3d-0.jpg"}, "annotations": answers}]


PER_CENT = {"x": 25, "y": 25, "width": 50, "height": 25, "rectanglelabels": ["crack"]}
CORNERS = {"label": "crack", "shape_type": "rectangle", "points": [[36, 16], [12, 8]]}


@pytest.mark.parametrize(
    "files",
    [
        {"a.json": coco(bbox=[12, 8, 24, 8], segmentation=[])},
        {"a.json": label_studio(PER_CENT)},
        {"a.json": [{"image": "0.jpg", "annotator": 1, "annotation_id": 2, "label": [PER_CENT]}]},
        {"0.json": {"shapes": [CORNERS], "imagePath": "..\\stale.jpg"}},
        {"a.xml": cvat('<box label="crack" xtl="12" ytl="8" xbr="36" ybr="16"/>')},
        {"0.xml": voc(box=("12,0", 8, 36, 16), size=(0, 0)).encode("utf-16")},
        {"0.txt": "1 0.5 0.375 0.5 0.25\r\n\r\n", "classes.txt": "\ufeffpothole\r\ncrack\r\n"},
        {"labels/0.txt": "0\t0,5\t0,375\t0,5\t0,25", "data.yaml": "names: [crack, no]"},
    ],
)
def test_one_box_in_every_format(project, imported, files):
    assert imported(files)["problems"] == []
    assert drawn(project, "0.jpg") == BOX
    assert label_of(project, "0.jpg").blind


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a.json": coco(bbox=[1, 1, 5, 5], score=0.7)}, "model's output"),
        ({"a.json": coco(bbox=[1, 1, 5, 5], category_id=9)}, "Category 9"),
        ({"a.json": coco(segmentation={"size": [9, 9], "counts": [5]})}, "run lengths"),
        ({"0.txt": "0 0.5 0.5 0.1 0.1 0.93"}, "model's output"),
        ({"0.txt": "\n0 24 12 24 8"}, "Line 2: Coordinates must be shares"),
        ({"0.txt": "1 0.5 0.5 0.1 0.1", "classes.txt": "crack"}, "Class 1"),
        ({"0.xml": voc(box=("nan", 1, 2, 3))}, "“nan” is no number"),
        ({"0.xml": '<!DOCTYPE a [<!ENTITY b "c">]><annotation/>'}, "entities"),
        ({"0.xml": voc("x" * 101)}, "cannot be a class name"),
        ({"0.json": {"shapes": [{"points": []}]}}, "'label' is missing"),
        ({"0.json": {"shapes": [CORNERS] * 10_001}}, "10,000 shapes"),
        ({"a.xml": "<annotations><track/></annotations>"}, "CVAT for images"),
    ],
)
def test_a_faulty_file_is_refused_with_its_reason_and_never_means_intact(imported, files, reason):
    summary = imported(files, empty="intact")
    assert reason in problems(summary, "rejected")[next(iter(files))]
    assert (summary["frames_added"], Revision.objects.count()) == (1, 0)


def damaged(document):
    """The document with each of its values, in turn, replaced by one of the wrong kind."""
    yield from (None, 7, -1e300, "x\0", [], [[]], {})
    if isinstance(document, dict):
        for key, value in document.items():
            yield from (document | {key: other} for other in damaged(value))
    elif isinstance(document, list) and document:
        yield from ([other, *document[1:]] for other in damaged(document[0]))


@pytest.mark.parametrize(
    "document",
    [
        coco(bbox=[1, 1, 5, 5], segmentation=[[1, 1, 9, 1, 9, 9]], attributes={"rotation": 0}),
        coco(segmentation={"size": [HEIGHT, WIDTH], "counts": [5, WIDTH * HEIGHT - 5]}),
        label_studio(PER_CENT | {"rotation": 10}),
        {"shapes": [CORNERS], "imagePath": "0.jpg", "imageWidth": WIDTH, "imageHeight": HEIGHT},
    ],
)
def test_no_damaged_document_fails_the_batch(imported, document):
    files = {f"bad{n}.json": json.dumps(other) for n, other in enumerate(damaged(document))}
    summary = imported(files)
    assert summary["frames_added"] == 1
    assert len(problems(summary, "rejected")) > 20


def test_coco_run_lengths_as_pycocotools_packs_them(project, imported):
    mask = noise() > 100
    rle = pycocotools.mask.encode(np.asfortranarray(mask, dtype=np.uint8))
    imported({"a.json": coco(segmentation={"size": rle["size"], "counts": rle["counts"].decode()})})
    assert np.array_equal(pixels(project, "0.jpg"), mask)
    assert covered(project, "0.jpg") == {"crack", "pothole"}


def test_a_class_whose_only_shape_is_unsupported_is_not_called_absent(project, imported):
    line = '<polyline label="crack" points="1,1;9,9" source="auto"/>'
    summary = imported({"a.xml": cvat(f'{line}<points label="pothole" points="3,3"/>')})
    assert "points" in problems(summary, "unsupported")["a.xml"]
    assert covered(project, "0.jpg") == {"crack"}
    assert not label_of(project, "0.jpg").blind


def test_label_studio_turns_a_box_about_its_first_corner_in_pixels(project, imported):
    imported({"a.json": label_studio(PER_CENT | {"rotation": 90})})
    assert drawn(project, "0.jpg") == [("crack", "polygon", [[12, 8], [12, 32], [4, 32], [4, 8]])]


def test_a_label_studio_brush_stroke(project, imported):
    row = WIDTH * 4
    runs = [(row * 2, 0), (row, 255), (row * (HEIGHT - 3), 0)]
    bits = f"{row * HEIGHT:032b}{7:05b}{2:04b}{3:04b}{7:04b}{15:04b}"
    bits += "".join(f"111{length - 1:016b}{value:08b}" for length, value in runs)
    rle = [int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8)]
    imported({"a.json": label_studio({"rle": rle, "brushlabels": ["crack"]})})
    assert drawn(project, "0.jpg") == [("crack", "mask", [[0, 2], [WIDTH, 3]])]


def test_labelme_lines_circles_and_masks(project, imported):
    patch = b64encode(png(np.full((2, 3), 255))).decode()
    shapes = [
        {"label": "crack", "shape_type": "linestrip", "points": [[1, 1], [9, 9], [20, 9]]},
        {"label": "pothole", "shape_type": "circle", "points": [[30, 16], [30, 26]]},
        {"label": "bleeding", "shape_type": "mask", "points": [[5, 20], [7, 21]], "mask": patch},
    ]
    imported({"0.json": {"shapes": shapes}})
    line, _, mask = drawn(project, "0.jpg")
    assert (line[1:], mask[2]) == (("polyline", shapes[0]["points"]), [[5, 20], [8, 22]])
    assert pixels(project, "0.jpg", "pothole").sum() == pytest.approx(314, abs=6)


def test_gaps_masks_in_their_archives(project, tmp_path):
    values = np.ones((HEIGHT, WIDTH))
    values[0], values[5], values[9] = 0, 6, 7
    folder = tmp_path / "v2" / "segmentation"
    folder.mkdir(parents=True)
    for name, data in {"images": photo(noise(), "PNG"), "valid-test": png(values)}.items():
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            archive.writestr("00007.png", data)
    run(project, folder)

    for value, name in {0: None, 6: "crack", 7: "street inventory"}.items():
        assert np.array_equal(pixels(project, "images/00007.png", name), values == value)
    assert not project.classes.get(name="street inventory").is_distress


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("train_0003.jpg", [[3, 100, 200, 0, 1, 5], [3, 500, 200, 1, 0, 0]]),
        ("00003.jpg", [[3, 132, 232, 5], [3, 532, 232, 0]]),
    ],
)
def test_gaps_patch_references_label_only_their_patches(project, tmp_path, name, rows):
    np.savez(references := BytesIO(), data=rows)
    frame = photo(np.zeros((1080, 1920), np.uint8))
    files = {name: frame, "patch_references_train.npz": references.getvalue()}
    run(project, write(tmp_path / "a", files))

    assert drawn(project, name) == [("crack", "mask", [[200, 100], [264, 164]])]
    assert sum(label_of(project, name).region[0]["runs"][1::2]) == 2 * 64 * 64
    assert project.frames.get().state == "unlabelled"
