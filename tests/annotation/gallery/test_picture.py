from xml.etree import ElementTree

import numpy as np
from django.template import Context, Template

from annotation.geometry.masks import mask_shape
from annotation.geometry.shapes import box
from tests.support.factories import class_id, make_frames


def paths_for(project, shapes, region=None):
    [frame] = make_frames(project, 1)
    template = Template("{% load pictures %}{% frame_picture frame shapes classes 320 region %}")
    values = {"frame": frame, "shapes": shapes, "classes": project.classes.all(), "region": region}
    svg = ElementTree.fromstring(template.render(Context({"project": project, **values})).strip())
    assert svg.find("image").get("href").endswith(f"/frames/{frame.pk}/image/?size=320")
    return svg.findall("g/path")


def test_each_kind_of_shape_is_drawn_in_its_class_colour(project):
    crack = project.classes.get(name="crack")
    points = [[1, 2], [30.5, 2], [9, 40]]
    polygon = {"kind": "polygon", "class_id": crack.pk, "points": points}
    line = polygon | {"kind": "polyline", "width": 6}
    paths = paths_for(project, [box([1, 2, 3, 4], crack.pk), polygon, line])
    assert [path.get("d") for path in paths] == [
        "M1 2H3V4H1Z",
        "M1 2 30.5 2 9 40Z",
        *["M1 2 30.5 2 9 40"] * 2,
    ]
    assert {path.get("stroke") for path in paths} == {crack.colour}
    assert (paths[2].get("stroke-width"), paths[3].get("fill")) == ("6", "none")


def test_a_mask_keeps_its_place_and_its_holes(project):
    pixels = np.ones((30, 30), dtype=bool)
    pixels[10:20, 10:20] = False
    [path] = paths_for(project, [mask_shape(pixels, class_id(project), left=100, top=50)])
    assert path.get("d").count("Z") == 2
    assert "M100.5 50.5 100.5 79.5 129.5 79.5 129.5 50.5Z" in path.get("d")


def test_ignored_and_covered_regions_are_dashed(project):
    paths = paths_for(project, [box([0, 0, 9, 9], None)], region=[box([0, 0, 64, 64], None)])
    assert [bool(path.get("stroke-dasharray")) for path in paths] == [True, True]


def test_a_class_name_stays_text(project):
    odd = project.classes.create(name="<b>rut</b>", colour="#123456")
    [path] = paths_for(project, [box([0, 0, 9, 9], odd.pk)])
    assert path.find("title").text == "<b>rut</b>"


def test_the_pieces_of_an_imported_mask_share_a_path_by_class(project):
    piece, ids = np.ones((9, 9), dtype=bool), [class_id(project), class_id(project, "pothole")]
    shapes = [mask_shape(piece, ids[n % 2], left=20 * n) for n in range(5)]
    assert [path.get("d").count("Z") for path in paths_for(project, shapes)] == [3, 2]
