"""CVAT for images 1.1: one XML file, with every kind of shape that Fissura has."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from annotation.formats.datasets import Dataset, class_index
from annotation.formats.drawings import (
    IGNORE,
    INTACT,
    Drawing,
    Entry,
    ellipse,
    number,
    set_severity,
    stated_size,
)
from annotation.formats.files import File, Pile
from annotation.formats.markup import escaped, text_of
from annotation.geometry.shapes import Kind, Shape
from fissura.errors import InputError

_EDGES = ("xtl", "ytl", "xbr", "ybr")
_POINT_LISTS: dict[str, Kind] = {"polygon": "polygon", "polyline": "polyline"}
_SOURCES = {"suggested": "auto", "edited": "semi-auto"}
_LABEL = (
    "<label><name>{}</name><type>any</type><attributes>"
    "<attribute><name>severity</name><mutable>False</mutable><input_type>text</input_type>"
    "<default_value/><values/></attribute>"
    "<attribute><name>width</name><mutable>False</mutable><input_type>text</input_type>"
    "<default_value/><values/></attribute></attributes></label>\n"
)


def recognises(root: Element) -> bool:
    return root.tag == "annotations"


def read(root: Element, file: File, pile: Pile) -> Iterator[Entry]:
    labels = root.iterfind("meta//labels/label")
    classes = [text_of(label, "name") for label in labels if not text_of(label, "parent")]
    if root.find("track") is not None:
        raise InputError("It holds video tracks. Export the task as “CVAT for images”.")
    for image in root.iterfind("image"):
        with pile.reading(file, image.get("name", "")):
            drawing = Drawing(stated_size(image.get("width"), image.get("height")))
            for element in image:
                _draw(drawing, element)
            name = image.attrib["name"]
            in_subset = f"{image.get('subset')}/{name}" if image.get("subset") else ""
            yield Entry.of(file.name, [in_subset, name], classes, drawing)


def _draw(drawing: Drawing, element: Element) -> None:
    given = element.attrib
    name, degrees = given["label"], number(given.get("rotation", 0))
    attributes = {tag.get("name", "").lower(): tag.text for tag in element.iterfind("attribute")}
    drawing.suggested |= given.get("source") in _SOURCES.values()
    shape = None
    if element.tag == "box":
        shape = drawing.add_box(name, [given[edge] for edge in _EDGES], degrees)
    elif element.tag in _POINT_LISTS:
        points = (point.split(",") for point in given["points"].split(";") if point.strip())
        shape = drawing.add(name, _POINT_LISTS[element.tag], points)
        if element.tag == "polyline" and attributes.get("width"):
            shape["width"] = number(attributes["width"])
    elif element.tag == "ellipse":
        x, y, radius_x, radius_y = (number(given[key]) for key in ("cx", "cy", "rx", "ry"))
        shape = drawing.add(name, "polygon", ellipse([x, y], radius_x, radius_y, degrees))
    elif element.tag == "mask":
        left, top, width, height = (int(given[key]) for key in ("left", "top", "width", "height"))
        shape = drawing.add(name, "mask", [(left, top), (left + width, top + height)])
        shape["runs"] = [int(run) for run in given["rle"].split(",")]
    elif element.tag == "tag" and name.lower() == INTACT:
        drawing.explicit = True
    else:
        drawing.skip(name, element.tag)
    set_severity(shape, attributes.get("severity"))


def write(dataset: Dataset) -> None:
    names = [escaped(name) for name in dataset.classes]
    labels = "".join(_LABEL.format(name) for name in [*names, IGNORE, INTACT])
    with dataset.target.stream("annotations.xml") as out:
        out.write(
            '<?xml version="1.0" encoding="utf-8"?>\n<annotations>\n<version>1.1</version>\n'
            f"<meta><task><mode>annotation</mode><labels>\n{labels}</labels></task></meta>\n".encode()
        )
        for index, item in enumerate(dataset.items):
            lines = [
                f'<image id="{index}" name="{escaped(item.file)}" '
                f'width="{item.width}" height="{item.height}">',
                *(_element(shape, names[class_index(shape)]) for shape in item.shapes),
                *([] if item.shapes else [f'  <tag label="{INTACT}" source="manual"/>']),
                *(_element(shape, IGNORE) for shape in item.ignored),
                "</image>\n",
            ]
            out.write("\n".join(lines).encode())
        out.write(b"</annotations>\n")


def _element(shape: Shape, name: str) -> str:
    kind = shape["kind"]
    source = _SOURCES.get(shape["origin"], "manual")
    attributes = "".join(
        f'<attribute name="{key}">{shape.get(key)}</attribute>'
        for key in ("severity", "width")
        if key in shape
    )
    head = f'label="{name}" source="{source}" occluded="0" {_geometry(shape)} z_order="0"'
    return f"  <{kind} {head}>{attributes}</{kind}>"


def _geometry(shape: Shape) -> str:
    if shape["kind"] in _POINT_LISTS:
        return 'points="{}"'.format(";".join(f"{x},{y}" for x, y in shape["points"]))
    (left, top), (right, bottom) = shape["points"]
    if shape["kind"] == "box":
        return f'xtl="{left}" ytl="{top}" xbr="{right}" ybr="{bottom}"'
    return (
        f'rle="{", ".join(map(str, shape["runs"]))}" left="{left:.0f}" top="{top:.0f}" '
        f'width="{right - left:.0f}" height="{bottom - top:.0f}"'
    )
