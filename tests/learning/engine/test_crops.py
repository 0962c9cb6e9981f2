import numpy as np
import pytest
import torch

from annotation.geometry.shapes import box
from annotation.geometry.truth import Label
from learning.engine.examples import Example, Picture
from learning.engine.training.crops import Crops, Stock, spot_weights
from learning.engine.training.sheets import BLOCK, LOOSE, UNKNOWN, cut_sheets
from tests.learning.engine.scenes import CLASSES, CRACK


def square(left, top, side, origin="drawn"):
    corners = [[left, top], [left + side, top], [left + side, top + side], [left, top + side]]
    return {"kind": "polygon", "class_id": CRACK.id, "points": corners, "origin": origin}


def sheets_of(shapes, pixels, most_pixels=10**9, **picture):
    example = Example(Picture(lambda: pixels, **picture), [Label(shapes, [CRACK.id])])
    return cut_sheets(example, CLASSES, {}, most_pixels)


def test_marks_tell_tight_from_loose_from_unknown():
    shapes = [
        square(0, 0, 4),
        square(4, 0, 2),
        box((8, 0, 12, 4), CRACK.id),
        square(12, 0, 4, origin="suggested"),
        box((16, 0, 20, 4), None),
    ]
    (sheet,) = sheets_of(shapes, np.zeros((4, 28), np.uint8), region=[box((0, 0, 24, 4), None)])
    assert sheet.marks[0].tolist() == [[16, 4, LOOSE, LOOSE, UNKNOWN, 0, UNKNOWN]]
    assert (sheet.marks[1] == UNKNOWN).all()


def test_a_line_scan_gives_up_its_labelled_part_first():
    (sheet,) = sheets_of([square(100, 7000, 40)], np.zeros((9000, 300), np.uint8), most_pixels=1)
    assert sheet.marks[0].sum() == 40**2


@pytest.mark.parametrize(("margin", "mm_per_pixel"), [(0, None), (18, None), (0, 0.5)])
def test_crops_keep_pixels_and_marks_together(margin, mm_per_pixel):
    stock = Stock(len(CLASSES), crop=64, margin=margin, most_pixels=10**6)
    for height, width in [(200, 333), (90, 50)]:
        pixels = np.zeros((height, width), np.uint8)
        pixels[40:64, 8:32] = 255
        stock.fill(sheets_of([square(8, 40, 24)], pixels, mm_per_pixel=mm_per_pixel), 10**6)
    weights = spot_weights(np.concatenate(stock.shows))
    grey, marks = Crops(stock, weights, torch.device("cpu")).draw(200)
    blocks = grey[:, 0, margin : margin + 64 : BLOCK, margin : margin + 64 : BLOCK]
    known = marks[:, 0] != UNKNOWN
    assert torch.equal((blocks == 255)[known], (marks[:, 0] == 16)[known])
    assert (marks == 16).flatten(1).any(dim=1).float().mean() > 0.4


def test_a_stock_stops_at_its_ceiling():
    stock = Stock(len(CLASSES), crop=64, margin=0, most_pixels=50_000)
    stock.fill(sheets_of([], np.zeros((100, 100), np.uint8)) * 100, 50_000)
    assert 30_000 < stock.used_pixels <= 50_000
