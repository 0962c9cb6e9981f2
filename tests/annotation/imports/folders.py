"""Folders to import, and short ways to look at what came of them."""

import json
from itertools import count

import numpy as np
from PIL import Image

from annotation.geometry.raster import Window, rasterise
from annotation.imports.options import ImportOptions
from annotation.imports.starting import import_here
from annotation.labels.models import Revision
from tests.annotation.images.samples import noise, photo, saved

WIDTH, HEIGHT = 48, 32
_seeds = count()


def jpeg(**exif):
    return photo(noise(WIDTH, HEIGHT, next(_seeds)), **exif)


def png(values):
    return saved(Image.fromarray(np.asarray(values, dtype=np.uint8)), "PNG")


def write(folder, files):
    """Values are bytes, text, JSON, or None for a fresh photo."""
    for name, content in files.items():
        if isinstance(content, dict | list):
            content = json.dumps(content)
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = jpeg() if content is None else content
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def photos(how_many, folder=""):
    return {f"{folder}{number}.jpg": None for number in range(how_many)}


def voc(name="crack", box=(4, 8, 20, 16), size=(WIDTH, HEIGHT)):
    edges = "<xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax>".format(*box)
    thing = f"<object><name>{name}</name><bndbox>{edges}</bndbox></object>" if name else ""
    sized = "<size><width>{}</width><height>{}</height></size>".format(*size)
    return f"<annotation>{sized}{thing}</annotation>"


def run(project, path, dry_run=False, **options):
    return import_here(project, ImportOptions(str(path), **options), dry_run=dry_run)


def problems(summary, kind):
    return {p["file"]: p["reason"] for p in summary["problems"] if p["kind"] == kind}


def label_of(project, path):
    return Revision.objects.get(project=project, frame__path=path, status="confirmed")


def drawn(project, path):
    """A frame's shapes as class name, kind and points."""
    names = dict(project.classes.values_list("pk", "name"))
    shapes = label_of(project, path).shapes
    return [(names.get(shape["class_id"]), shape["kind"], shape["points"]) for shape in shapes]


def covered(project, path):
    ids = label_of(project, path).class_ids
    return set(project.classes.filter(pk__in=ids).values_list("name", flat=True))


def pixels(project, path, name="crack"):
    """Where a class is drawn; None for the regions to ignore."""
    label, class_id = label_of(project, path), name and project.classes.get(name=name).pk
    shapes = [shape for shape in label.shapes if shape["class_id"] == class_id]
    return rasterise(shapes, Window(0, 0, label.frame.width, label.frame.height))
