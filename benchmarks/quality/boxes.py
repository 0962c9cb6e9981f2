"""Frames labelled with boxes: drawn around the masks of dnit-df, and those of rdd2022."""

from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np

from annotation.geometry.shapes import box
from annotation.geometry.truth import Label
from benchmarks.support import roads
from learning.engine.examples import Example, LabelClass

GAP = 32  # pixels; a person draws one box around pieces of a crack that lie this close
REPAIR = LabelClass(3, "repair")
RDD_CLASSES = [*roads.CLASSES, REPAIR]
RDD_CODES = dict.fromkeys(["D00", "D10", "D20"], roads.CRACK) | {
    "D40": roads.POTHOLE,
    "Repair": REPAIR,
}


def boxed_example(image: Path) -> Example:
    mask = roads.read_mask(image)
    shapes = roads.mask_label(mask, []).shapes  # only what lies outside the lane
    for each in roads.CLASSES:
        pixels = (mask == each.id).astype(np.uint8)
        count, groups = cv2.connectedComponents(
            cv2.dilate(pixels, np.ones((GAP + 1,) * 2, np.uint8))
        )
        for group in range(1, count):
            x, y, width, height = cv2.boundingRect(pixels * (groups == group))
            shapes.append(box((x, y, x + width, y + height), each.id))
    return Example(roads.picture_of(image), [Label(shapes, [each.id for each in roads.CLASSES])])


def rdd_example(image: Path) -> Example:
    shapes = [
        box(
            [
                float(found.findtext(f"bndbox/{edge}", ""))
                for edge in ("xmin", "ymin", "xmax", "ymax")
            ],
            RDD_CODES[found.findtext("name", "")].id,
        )
        for found in ElementTree.parse(image.parents[1] / "labels" / f"{image.stem}.xml").iter(
            "object"
        )
    ]
    return Example(roads.picture_of(image), [Label(shapes, [each.id for each in RDD_CLASSES])])
