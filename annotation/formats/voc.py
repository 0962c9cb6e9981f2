"""Pascal VOC: one XML file of boxes for each image."""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from annotation.formats.datasets import Dataset, Item, class_index
from annotation.formats.drawings import Drawing, Entry, pairs, stated_size
from annotation.formats.files import File, Pile
from annotation.formats.markup import escaped, text_of
from annotation.formats.outlines import box_of
from annotation.geometry.shapes import Shape
from fissura.errors import InputError

_EDGES = ("xmin", "ymin", "xmax", "ymax")


def recognises(root: Element) -> bool:
    return root.tag == "annotation"


def read(root: Element, file: File, pile: Pile) -> Iterator[Entry]:
    drawing = Drawing(stated_size(text_of(root, "size/width"), text_of(root, "size/height")))
    for thing in root.iter("object"):
        name = text_of(thing, "name")
        if not name:
            raise InputError("An object has no name.")
        outline = [tag.text for tag in thing.iterfind("polygon//*") if tag.tag[0] in "xy"]
        if outline:
            drawing.add(name, "polygon", pairs(outline))
        elif (box := thing.find("bndbox")) is not None:
            drawing.add_box(name, [box.findtext(edge) for edge in _EDGES])
        else:
            drawing.skip(name, "object without box or polygon")
    # The file's own name comes first, since <filename> goes stale when a pair is renamed.
    yield Entry.of(file.name, [file.name, text_of(root, "filename")], [], drawing)


def write(dataset: Dataset) -> None:
    names = [escaped(name) for name in dataset.classes]
    with dataset.target.stream("ImageSets/Main/default.txt") as listing:
        for item in dataset.items:
            listing.write(f"{item.stem}\n".encode())
            objects = "".join(_object(shape, item, names) for shape in item.shapes)
            dataset.target.write(f"Annotations/{item.stem}.xml", _document(item, objects).encode())


def _document(item: Item, objects: str) -> str:
    return (
        f"<annotation>\n  <folder>JPEGImages</folder>\n"
        f"  <filename>{escaped(item.file)}</filename>\n"
        f"  <size><width>{item.width}</width><height>{item.height}</height>"
        f"<depth>3</depth></size>\n{objects}</annotation>\n"
    )


def _object(shape: Shape, item: Item, names: list[str]) -> str:
    left, top, right, bottom = box_of(shape, item.width, item.height)
    return (
        f"  <object>\n    <name>{names[class_index(shape)]}</name>\n"
        "    <pose>Unspecified</pose><truncated>0</truncated><difficult>0</difficult>\n"
        f"    <bndbox><xmin>{math.floor(left)}</xmin><ymin>{math.floor(top)}</ymin>"
        f"<xmax>{math.ceil(right)}</xmax><ymax>{math.ceil(bottom)}</ymax></bndbox>\n"
        "  </object>\n"
    )
