import csv
import json
import zipfile
from io import BytesIO

import numpy as np
import pytest
import supervision
from django.core.files.storage import default_storage
from PIL import Image
from pycocotools.coco import COCO

from annotation.exports.exporting import export_frames
from annotation.exports.models import Export
from annotation.exports.options import FORMATS, ExportOptions
from annotation.exports.targets import open_target
from annotation.formats.registry import WRITERS
from annotation.geometry.masks import mask_shape
from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from fissura.accounts.projects import create_project
from fissura.errors import InputError
from fissura.jobs.running import run_job
from fissura.progress import silent
from tests.annotation.imports.folders import (
    covered,
    jpeg,
    label_of,
    pixels,
    problems,
    run,
    voc,
    write,
)
from tests.support.factories import (
    class_id,
    label,
    make_frames,
    make_scorer,
    make_section,
    make_survey,
    predict,
)


@pytest.fixture
def export(project, tmp_path):
    def to_folder(name="coco", out="out", **options):
        with open_target(tmp_path / out) as target:
            return export_frames(project, ExportOptions(name, **options), target, silent)

    return to_folder


@pytest.fixture
def frames(project, expert):
    """One damaged, one intact for cracks alone, one unlabelled."""
    section = make_section(project, "=North", direction="up")
    frames = [make_frames(project, 1, section=section, path=f"x/{n}.jpg")[0] for n in "abc"]
    crack, pothole = class_id(project), class_id(project, "pothole")
    hole = mask_shape(np.ones((20, 30), np.bool_), pothole, "drawn", left=100, top=50)
    label(frames[0], expert, [box((10, 20, 50, 40), crack), hole, box((0, 180, 320, 192), None)])
    label(frames[1], expert, class_ids=[crack])
    return frames


def manifest(folder):
    return list(csv.DictReader((folder / "manifest.csv").read_text("utf-8-sig").splitlines()))


def test_the_command_knows_every_writer():
    assert set(FORMATS) == set(WRITERS)


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_comes_back_with_its_places_coverage_and_intact_frames(
    project, frames, export, tmp_path, name
):
    outcome = export(name)
    assert (outcome.frames, outcome.shapes, outcome.intact) == (2, 2, 1)

    other = create_project("Other")
    summary = run(other, tmp_path / "out")
    assert (summary["frames_added"], summary["intact"], summary["problems"]) == (2, 1, [])
    a, b = (f"{WRITERS[name].image_folder}/{stem}.jpg" for stem in "ab")
    for class_name in ("crack", "pothole", None):
        assert np.array_equal(pixels(other, a, class_name), pixels(project, "x/a.jpg", class_name))
    assert covered(other, b) == {"crack"}
    back = label_of(other, b).frame
    assert (back.section.road.name, str(back.section), back.station_m) == ("A 1", "=North (up)", 5)
    assert manifest(tmp_path / "out")[0]["section"] == "'=North"


def test_pycocotools_reads_coco(frames, export, tmp_path):
    export()
    coco = COCO(tmp_path / "out" / "annotations.json")
    crack, pothole = coco.loadAnns(coco.getAnnIds(imgIds=frames[0].pk))
    assert (coco.cats[crack["category_id"]]["name"], crack["bbox"]) == ("crack", [10, 20, 40, 20])
    assert coco.annToMask(pothole)[50:70, 100:130].sum() == pothole["area"] == 600
    assert coco.annToMask(crack).sum() == crack["area"] == 800
    assert [image["station_m"] for image in coco.imgs.values()] == [0, 5]


@pytest.mark.parametrize(
    ("name", "reader", "parts"),
    [
        ("coco", "from_coco", ["images", "annotations.json"]),
        ("voc", "from_pascal_voc", ["JPEGImages", "Annotations"]),
        ("yolo", "from_yolo", ["images", "labels", "data.yaml"]),
        ("yolo-seg", "from_yolo", ["images", "labels", "data.yaml"]),
    ],
)
def test_supervision_reads_the_export(frames, export, tmp_path, name, reader, parts):
    export(name)
    read = getattr(supervision.DetectionDataset, reader)
    dataset = read(*(str(tmp_path / "out" / part) for part in parts))
    damaged, intact = (found for _, found in sorted(dataset.annotations.items()))
    assert [dataset.classes[index] for index in damaged.class_id] == ["crack", "pothole"]
    assert np.allclose(damaged.xyxy, [[10, 20, 50, 40], [100, 50, 130, 70]], atol=1.01)
    assert len(intact) == 0


def test_unlabelled_frames_leave_without_any_label(frames, export, tmp_path):
    export("yolo", state="unlabelled")
    assert [row["file"] for row in manifest(tmp_path / "out")] == ["c.jpg"]
    assert not (tmp_path / "out" / "labels").exists()


def test_a_partly_labelled_frame_never_passes_for_intact(project, frames, expert, export, tmp_path):
    label(frames[2], expert, region=[box((0, 0, 64, 64), None)])
    assert export("coco").partial_left_out == 1

    export("masks", "masks")
    assert (np.asarray(Image.open(tmp_path / "masks/masks/c.png")) == 0).sum() == 64 * 64
    other = create_project("Other")
    run(other, tmp_path / "masks")
    assert label_of(other, "images/c.jpg").is_partial


def test_names_are_unique_and_images_upright(project, export, tmp_path):
    files = {"n/1.jpg": jpeg(orientation=6), "s/1.JPG": None, "n/1.xml": voc(), "s/1.xml": voc()}
    run(project, write(tmp_path / "May", files))
    export()
    images = list((tmp_path / "out" / "images").iterdir())
    assert len({path.stem for path in images}) == 2
    assert {Image.open(path).size for path in images} == {(48, 32)}

    export(out="labels", images=False)
    assert run(project, tmp_path / "labels", survey="May")["labels_known"] == 2


def test_filters_and_a_split_by_whole_sections(project, expert, export, tmp_path):
    sections = [make_section(project, f"S{number}") for number in range(5)]
    for section in sections:
        for frame in make_frames(project, 2, section=section):
            label(frame, expert)
    autumn = make_survey(project, "Autumn")
    label(make_frames(project, 1, survey=autumn, section=sections[0])[0], expert)

    assert export(out="a", survey=autumn.pk).frames == 1
    assert export(out="b", sections=[sections[0].pk]).frames == 3
    export("yolo", "c", test_share=0.2)
    train, test = (manifest(tmp_path / "c" / part) for part in ("train", "test"))
    assert (len(train), len(test)) == (9, 2)
    assert {row["section"] for row in train}.isdisjoint(row["section"] for row in test)


def test_class_ids_outlast_renaming_and_archiving(project, frames, export, tmp_path):
    project.classes.filter(name="crack").update(name="zigzag", archived=True)
    export()
    categories = json.loads((tmp_path / "out" / "annotations.json").read_text())["categories"]
    assert categories[:2] == [{"id": 1, "name": "zigzag"}, {"id": 2, "name": "pothole"}]


def test_predictions_leave_apart_and_never_come_back_as_labels(project, frames, export, tmp_path):
    scorer = make_scorer(project)
    for frame in (frames[2], *make_frames(project, 1, blind=True)):
        predict(scorer, frame)
    outcome = export(predictions=True)
    assert (outcome.frames, outcome.shapes) == (1, 1)

    other = create_project("Other")
    assert "prediction" in problems(run(other, tmp_path / "out"), "rejected")["annotations.json"]
    assert not Revision.objects.filter(project=other).exists()


def test_a_missing_image_is_named_and_the_rest_leaves(frames, export):
    default_storage.delete(frames[0].file)
    outcome = export()
    assert (outcome.frames, outcome.unreadable) == (1, ["x/a.jpg"])


def test_nothing_is_overwritten_and_a_failure_leaves_nothing(frames, export, tmp_path):
    write(tmp_path / "mine", {"thesis.txt": "x"})
    with pytest.raises(InputError, match="exists already"):
        export(out="mine")
    with pytest.raises(InputError, match="two sections"):
        export(test_share=0.2)
    assert {path.name for path in tmp_path.iterdir()} == {"mine", "files"}


def test_the_api_writes_an_archive_for_admins(frames, admin, expert, client_for):
    client, url = client_for(admin), "/api/projects/default/exports/"
    assert client_for(expert).post(url, {"format": "coco"}).status_code == 403
    assert client.post(url, {"format": "coco", "survey": 999}).status_code == 400
    started = client.post(url, {"format": "coco"}).json()
    download = f"{url}{started['id']}/download/"
    assert client.get(download).status_code == 409

    run_job(started["job"]["id"])
    archive = zipfile.ZipFile(BytesIO(b"".join(client.get(download).streaming_content)))
    assert len(json.loads(archive.read("annotations.json"))["images"]) == 2
    assert archive.read("images/a.jpg") == frames[0].open().read()

    stored = Export.objects.get().file.name
    default_storage.delete(stored)
    assert "Export again" in client.get(download).json()["error"]["message"]

    default_storage.save(stored, BytesIO(b"an archive"))
    assert client.delete(f"{url}{started['id']}/").status_code == 204
    assert default_storage.listdir("exports")[1] == []
