"""Real exports of other tools, against counts taken from the files by other means."""

import re
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from tests.annotation.imports.folders import covered, pixels, run
from tests.support.factories import make_survey

COMMON = {"rectangle": 1, "strawberry": 17}
LABEL_IMG = COMMON | {"bird": 2, "crack": 1, "triangle": 1, "circle": 1, "ellipse": 1, "line": 1}


@pytest.mark.parametrize(
    ("tool", "shapes", "left_empty"),
    [
        ("cvat-coco", COMMON | {"bird": 2, "triangle": 1, "ellipse": 2}, 1),
        ("cvat-voc", COMMON | {"ellipse": 2}, 2),
        ("cvat-xml", COMMON | {"bird": 2, "triangle": 1, "ellipse": 2, "crack": 1, "line": 1}, 0),
        ("cvat-yolo", COMMON, 2),
        ("labelimg-voc", LABEL_IMG, 0),
        ("labelimg-yolo", LABEL_IMG, 0),
    ],
)
def test_tool_exports(project, road_data, tool, shapes, left_empty):
    summary = run(project, road_data / "tool-exports" / tool)
    assert (summary["frames_added"], summary["left_empty"]) == (4, left_empty)
    assert (summary["shapes_by_class"], summary["problems"]) == (shapes, [])


def test_label_studio_files_without_images_are_listed(project, road_data):
    make_survey(project, "May")
    summary = run(project, road_data / "tool-exports" / "label-studio", survey="May")
    assert (summary["labels_unmatched"], summary["labels_added"]) == (6, 0)


def test_rdd2022(project, road_data):
    folder = road_data / "rdd2022"
    text = "".join(path.read_text() for path in folder.glob("labels/*.xml"))
    summary = run(project, folder, link=True)
    assert summary["shapes_by_class"] == Counter(re.findall("<name>(.*)</name>", text))
    assert (summary["frames_added"], summary["labels_added"]) == (124, 124)


def test_dnit_masks_arrive_pixel_for_pixel(project, road_data):
    folder = road_data / "dnit-rs386"
    summary = run(project, folder, link=True)
    assert (summary["labels_added"], summary["sections"], summary["problems"]) == (230, 4, [])
    for frame in project.frames.order_by("path")[::10]:
        mask = np.asarray(Image.open(folder / "masks" / f"{frame.path[7:-4]}.png"))
        for value, name in {1: "crack", 2: "pothole", 255: None}.items():
            assert np.array_equal(pixels(project, frame.path, name), mask == value)
        assert covered(project, frame.path) == {"crack", "pothole"}
        assert frame.station_m == int(frame.path[-9:-4])
