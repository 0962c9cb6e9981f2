import numpy as np
import pytest

from annotation.geometry.shapes import box
from annotation.labels.models import Revision
from fissura.errors import InputError
from tests.annotation.images.samples import as_stored, saved
from tests.annotation.imports.folders import (
    HEIGHT,
    WIDTH,
    covered,
    drawn,
    jpeg,
    label_of,
    photos,
    pixels,
    png,
    problems,
    run,
    voc,
    write,
)
from tests.support.factories import class_id, label

CORNERS = [[4, 8], [20, 16]]


def test_classes_match_in_any_case_and_are_renamed_or_created(project, tmp_path):
    names = ["CRACK", "Inlaid_Patch", "D40", "manhole"]
    folder = write(tmp_path / "a", photos(4) | {f"{i}.xml": voc(n) for i, n in enumerate(names)})
    summary = run(project, folder, class_map={"d40": "Pothole", "D99": "crack"})

    assert summary["frames_by_class"] == {"crack": 1, "inlaid patch": 1, "pothole": 1, "manhole": 1}
    assert summary["classes_created"] == ["manhole"]
    assert not project.classes.get(name="manhole").is_distress
    assert covered(project, "0.jpg") == {"crack", "inlaid patch", "pothole", "manhole"}
    assert list(problems(summary, "note")) == ["D99"]


def test_an_empty_file_is_intact_only_when_the_user_says_so(project, tmp_path):
    files = {"0.xml": voc(), "1.xml": voc(None), "2.xml": voc(box=(5, 5, 5, 9))}
    folder = write(tmp_path / "a", photos(4) | files)
    first = run(project, folder)
    assert (first["labels_added"], first["left_empty"], first["intact"]) == (1, 1, 0)
    assert list(problems(first, "unsupported")) == ["2.xml"]

    second = run(project, folder, empty="intact")
    assert (second["labels_known"], second["intact"]) == (1, 1)
    confirmed = project.frames.filter(state="confirmed").values_list("path", flat=True)
    assert set(confirmed) == {"0.jpg", "1.jpg"}


def test_labels_come_later_and_never_replace_a_persons_work(project, annotator, tmp_path):
    run(project, write(tmp_path / "May", photos(2, "images/")))
    own = [box((1, 1, 9, 9), class_id(project, "pothole"))]
    label(project.frames.get(path="images/0.jpg"), annotator, own)
    later = write(tmp_path / "later", {f"{number}.xml": voc() for number in range(3)})
    with pytest.raises(InputError, match=r"no survey “later”.* has “May”"):
        run(project, later)
    summary = run(project, later, survey="May")

    assert drawn(project, "images/0.jpg") == [("pothole", "box", [[1, 1], [9, 9]])]
    assert drawn(project, "images/1.jpg") == [("crack", "box", CORNERS)]
    assert Revision.objects.get(status="conflict").frame.path == "images/0.jpg"
    assert list(problems(summary, "conflict")) == ["images/0.jpg"]
    assert list(problems(summary, "unmatched")) == ["2.xml"]


def test_equal_names_in_two_folders_keep_their_own_labels(project, tmp_path):
    images = dict.fromkeys(["images/a/1.jpg", "images/b/1.jpg", "images/b/2.jpg"])
    labels = {"labels/a/1.xml": voc(), "labels/b/1.xml": voc("pothole"), "labels/a/2.xml": voc()}
    summary = run(project, write(tmp_path / "a", images | labels | {"1.xml": voc("bleeding")}))

    assert drawn(project, "images/a/1.jpg")[0][0] == "crack"
    assert drawn(project, "images/b/1.jpg")[0][0] == "pothole"
    assert set(problems(summary, "unmatched")) == {"labels/a/2.xml", "1.xml"}


def test_labels_from_elsewhere_or_none(project, tmp_path):
    mask = saved(as_stored(np.zeros((HEIGHT, WIDTH), np.uint8), 1), "PNG")
    folder = write(tmp_path / "a", photos(1) | {"0.xml": voc("pothole"), "masks/0.png": mask})
    summary = run(project, folder, labels="none")
    assert (summary["frames_added"], summary["labels_added"]) == (1, 0)

    run(project, folder, labels=str(write(tmp_path / "b", {"0.xml": voc()})), suggested=True)
    assert drawn(project, "0.jpg") == [("crack", "box", CORNERS)]
    assert not label_of(project, "0.jpg").blind


def test_a_label_for_another_size_is_refused_by_name(project, tmp_path):
    summary = run(project, write(tmp_path / "a", photos(1) | {"0.xml": voc(size=(96, 64))}))
    assert "96×64" in problems(summary, "rejected")["0.xml"]
    assert not Revision.objects.exists()


@pytest.mark.parametrize("orientation", range(2, 9))
@pytest.mark.parametrize("drawn_on", ["upright", "stored"])
def test_labels_on_turned_photos_land_right_or_are_refused(
    project, tmp_path, orientation, drawn_on
):
    truth = np.zeros((HEIGHT, WIDTH), np.uint8)
    truth[8:14, 4:20] = 1
    image = as_stored(truth, orientation if drawn_on == "stored" else 1)
    files = {name: jpeg(orientation=orientation) for name in ("0.jpg", "1.jpg")}
    files |= {
        "0.xml": voc(box=image.getbbox(), size=image.size),
        "masks/1.png": saved(image, "PNG"),
    }
    folder = write(tmp_path / "a", files | {"masks/classes.csv": "value,class\n1,crack"})

    summary = run(project, folder)
    if orientation < 5:  # both sizes are the same, so the files cannot tell
        assert set(problems(summary, "rejected")) == {"0.xml", "masks/1.png"}
        run(project, folder, drawn_on=drawn_on)
    assert np.array_equal(pixels(project, "0.jpg"), truth)
    assert np.array_equal(pixels(project, "1.jpg"), truth)


def test_masks_whose_classes_name_no_intact_road_wait_for_it_to_be_named(project, tmp_path):
    values = np.zeros((HEIGHT, WIDTH))
    values[4:8, 4:20] = 1
    masks = {"masks/0.png": png(values), "masks/classes.csv": "value,class\n0,Asphalt\n1,crack"}
    folder = write(tmp_path / "May", photos(1) | masks)
    assert "--map Asphalt=intact" in problems(run(project, folder), "rejected")["masks/0.png"]
    run(project, folder, class_map={"Asphalt": "intact"})
    assert covered(project, "0.jpg") == {"crack"}


@pytest.mark.parametrize(
    ("empty", "classes"), [("unlabelled", {"crack"}), ("intact", {"crack", "pothole"})]
)
def test_an_empty_file_beside_another_rules_out_nothing_unasked(project, tmp_path, empty, classes):
    files = {"0.xml": voc("crack"), "0.txt": "", "classes.txt": "pothole"}
    run(project, write(tmp_path / "May", photos(1) | files), empty=empty)
    assert covered(project, "0.jpg") == classes
