"""What a writer puts out, its reader takes back, as exactly as the format allows."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycocotools.mask
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from annotation.exports.targets import Folder
from annotation.formats.datasets import Dataset, Item
from annotation.formats.outlines import box_of, polygons_of
from annotation.formats.registry import WRITERS, read_labels
from annotation.formats.rle import encode_rle
from annotation.geometry.masks import mask_shape
from annotation.geometry.raster import Window, rasterise
from annotation.geometry.shapes import box, clean_shape
from annotation.imports.fitting import Canvas, fit
from annotation.imports.gathering import gather
from fissura.progress import silent

WIDTH, HEIGHT = 40, 25
WINDOW = Window(0, 0, WIDTH, HEIGHT)
CLASSES = ["crack", 'Riß <"quer"> & längs', "=1+1", "no"]

class_ids = st.integers(0, len(CLASSES) - 1)
points = st.tuples(st.integers(0, WIDTH * 4), st.integers(0, HEIGHT * 4)).map(
    lambda point: [point[0] / 4, point[1] / 4]
)


def paths(fewest, most):
    unique = (lambda point: point[0], lambda point: point[1])
    return st.lists(points, min_size=fewest, max_size=most, unique_by=unique)


def vector(kind, path, **more):
    fields = {"kind": st.just(kind), "class_id": class_ids, "points": path, **more}
    severity = {"severity": st.sampled_from(["low", "high"])}
    return st.fixed_dictionaries(fields | {"origin": st.just("imported")}, optional=severity)


masks = st.builds(mask_shape, arrays(np.bool_, (HEIGHT, WIDTH)).filter(np.any), class_ids)
shapes = st.one_of(
    vector("box", paths(2, 2)),
    vector("polygon", paths(3, 7)),
    vector("polyline", paths(2, 5), width=st.sampled_from([1.0, 2.5])),
    masks,
).map(lambda shape: clean_shape(shape, WIDTH, HEIGHT))


def round_trip(name, sent):
    with TemporaryDirectory() as scratch:
        item = Item(7, "ä & b.1.jpg", WIDTH, HEIGHT, sent, [], {})
        WRITERS[name].write(Dataset(Folder(Path(scratch)), CLASSES, [item]))
        pile = gather(Path(scratch), Path(scratch), None, silent)
        [[entry]] = read_labels(pile, silent).values()
        drawing = fit(entry.read(), Canvas((WIDTH, HEIGHT), 1), "")
    assert pile.problems == drawing.skipped == []
    return [shape | {"class_id": CLASSES.index(name)} for name, shape in drawing.marks]


@pytest.mark.parametrize("name", ["coco", "cvat"])
@given(st.lists(shapes, max_size=5))
def test_every_shape_comes_back_as_it_was(name, sent):
    assert round_trip(name, sent) == sent


@pytest.mark.parametrize(("name", "tolerance"), [("voc", 1), ("yolo", 0.011)])
@given(st.lists(shapes, max_size=5))
def test_bounding_boxes_come_back(name, tolerance, sent):
    for before, after in zip(sent, round_trip(name, sent), strict=True):
        assert after["class_id"] == before["class_id"]
        expected = box_of(before, WIDTH, HEIGHT)
        assert box_of(after, WIDTH, HEIGHT) == pytest.approx(expected, abs=tolerance)


@given(st.lists(shapes, max_size=4))
def test_masks_bring_back_the_pixels(sent):
    back = round_trip("masks", sent)
    assert np.array_equal(rasterise(back, WINDOW), rasterise(sent, WINDOW))
    for shape in back:
        same_class = rasterise([s for s in sent if s["class_id"] == shape["class_id"]], WINDOW)
        assert same_class[rasterise([shape], WINDOW)].all()


@given(shapes.filter(lambda shape: shape["kind"] != "polyline"))
def test_yolo_polygons_bring_back_the_pixels_with_their_holes(sent):
    back = round_trip("yolo-seg", [sent])
    assert np.array_equal(rasterise(back, WINDOW), rasterise([sent], WINDOW))


def test_a_line_as_a_polygon_covers_what_the_line_does():
    line = box((0, 0, 0, 0), 0) | {"kind": "polyline", "width": 4}
    line["points"] = [[4, 4], [18, 6], [18, 6], [20, 20], [36, 12]]
    [outline] = polygons_of(line, WIDTH, HEIGHT)
    painted = rasterise([line], WINDOW)
    band = rasterise([line | {"kind": "polygon", "points": outline}], WINDOW)
    assert (painted & band).sum() / (painted | band).sum() > 0.93


@given(masks)
def test_run_lengths_are_those_of_pycocotools(shape):
    theirs = pycocotools.mask.encode(np.asfortranarray(rasterise([shape], WINDOW), dtype=np.uint8))
    assert encode_rle(shape, WIDTH, HEIGHT)["counts"] == theirs["counts"].decode()
