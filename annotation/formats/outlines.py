"""Shapes as boxes or polygons, for formats that hold nothing else."""

import math
from itertools import groupby, pairwise

import cv2
import numpy as np

from annotation.formats.drawings import corners
from annotation.geometry.masks import mask_pixels
from annotation.geometry.shapes import Point, Shape, bounds

_LONGEST_MITRE = 2.0  # in half widths


def box_of(shape: Shape, width: int, height: int) -> tuple[float, float, float, float]:
    left, top, right, bottom = bounds(shape)
    return max(left, 0), max(top, 0), min(right, width), min(bottom, height)


def polygons_of(shape: Shape, width: int, height: int) -> list[list[Point]]:
    match shape["kind"]:
        case "polygon":
            return [shape["points"]]
        case "box":
            return [corners(*bounds(shape))]
        case "mask":
            return _around_pixels(shape)
    band = _around_line(shape["points"], shape["width"] / 2)
    return [[[min(max(x, 0), width), min(max(y, 0), height)] for x, y in band]]


def area_of(polygon: list[Point]) -> float:
    edges = pairwise([*polygon, polygon[0]])
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)) / 2


def _around_line(line: list[Point], radius: float) -> list[Point]:
    points = [complex(*point) for point, _ in groupby(line)]
    directions = [(end - start) / abs(end - start) for start, end in pairwise(points)]
    cap = radius * math.pi / 4  # a square end with the area of the round one
    points[0] -= directions[0] * cap
    points[-1] += directions[-1] * cap
    offsets = []
    for before, after in pairwise([directions[0], *directions, directions[-1]]):
        mean = (before + after) / 2 or before
        offsets.append(1j * radius * mean / abs(mean) * min(1 / abs(mean), _LONGEST_MITRE))
    one_side = [point + offset for point, offset in zip(points, offsets, strict=True)]
    other_side = [point - offset for point, offset in zip(points, offsets, strict=True)]
    return [[round(z.real, 2), round(z.imag, 2)] for z in one_side + other_side[::-1]]


def _around_pixels(shape: Shape) -> list[list[Point]]:
    # OpenCV traces pixel centres, which leaves a thin crack no area. On a mask of twice the
    # size those centres round to the pixels' own corners.
    doubled = mask_pixels(shape).view(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
    contours, tree = cv2.findContours(doubled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    rings = [(contour[:, 0] + 1) // 2 + shape["points"][0] for contour in contours]
    parents = tree[0, :, 3].tolist()
    outers = {index: rings[index] for index, parent in enumerate(parents) if parent < 0}
    for hole, parent in zip(rings, parents, strict=True):
        if parent >= 0:  # a cut of no width joins each hole to the outline, as in a mesh of cracks
            outer = outers[parent]
            at = int(np.abs(outer - hole[0]).sum(axis=1).argmin())
            outers[parent] = np.concatenate([outer[: at + 1], hole, hole[:1], outer[at:]])
    return [[point for point, _ in groupby(outer.tolist())] for outer in outers.values()]
