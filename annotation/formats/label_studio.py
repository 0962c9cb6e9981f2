"""Label Studio's JSON and JSON-MIN: a list of tasks, with coordinates in per cent."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import numpy as np

from annotation.formats.drawings import (
    INTACT,
    Drawing,
    Entry,
    corners,
    ellipse,
    number,
    stated_size,
    turned,
)
from annotation.formats.files import File, Pile
from annotation.geometry.masks import Mask
from annotation.images.decode import MAX_PIXELS
from annotation.images.orientation import Size
from fissura.errors import InputError

Record = dict[str, Any]

_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")
_IMAGE_KEYS = ("image", "img", "image_url", "url")


def recognises(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and (
        {"data", "annotations"} <= first.keys() or {"annotation_id", "annotator"} <= first.keys()
    )


def read(document: Any, file: File, pile: Pile) -> Iterator[Entry]:
    for task in document if isinstance(document, list) else [document]:
        title = f"Task {task.get('id', '')}".strip()
        with pile.reading(file, title):
            answers = [a for a in task.get("annotations") or [] if not a.get("was_cancelled")]
            if len(answers) > 1:
                reason = f"{title} has {len(answers)} annotations; the ground truth or else the"
                pile.report("note", file.name, f"{reason} newest is used.")
            if task.get("predictions"):
                pile.report("note", file.name, f"{title}: predictions are not labels.")
            if answers:
                answer = max(answers, key=_standing)
                drawing = _drawing(answer["result"] or [])
                drawing.suggested |= bool(answer.get("parent_prediction"))
            elif "annotation_id" in task:
                drawing = _drawing(_short_results(task))
            else:
                continue  # nobody has answered it, so it cannot count as empty either
            yield Entry.of(file.name, _image_names(task), [], drawing)


def _standing(answer: Record) -> tuple[bool, str]:
    return bool(answer.get("ground_truth")), answer.get("updated_at") or ""


def _short_results(task: Record) -> list[Record]:
    lists = (value for value in task.values() if isinstance(value, list))
    return [{**v, "value": v} for values in lists for v in values if isinstance(v, dict)]


def _image_names(task: Record) -> list[str]:
    data = task.get("data", task)
    links = [data[key] for key in _IMAGE_KEYS if key in data] or list(data.values())
    link = str(links[0]).rpartition("?d=")[2].partition("?")[0]
    upload = str(task.get("file_upload") or "")
    names = [unquote(link), upload]
    return names + [_UPLOAD_PREFIX.sub("", name.rpartition("/")[2]) for name in names]


def _drawing(results: list[Record]) -> Drawing:
    drawing = Drawing(relative=True)
    named = {result.get("id") for result in results if _labels(result)}
    for result in results:
        value = result.get("value") or {}
        size = stated_size(result.get("original_width"), result.get("original_height"))
        drawing.size = size or drawing.size
        drawing.suggested |= str(result.get("origin")).startswith("prediction")
        for name in _labels(result):
            _draw(drawing, name, value, size or (1, 1))
        if INTACT in map(str.lower, value.get("choices", [])):
            drawing.explicit = True
        elif result.get("id") not in named:
            kind = result.get("type", "result")
            drawing.skipped.append(("", f"A result of type “{kind}” has no class and shape."))
    return drawing


def _labels(result: Record) -> list[str]:
    value = result.get("value") or {}
    return [str(name) for key in value if key.endswith("labels") for name in value[key]]


def _draw(drawing: Drawing, name: str, value: Record, size: Size) -> None:
    def share(key: str) -> float:
        return number(value[key]) / 100

    degrees = number(value.get("rotation") or 0) % 360
    width, height = size
    if "rle" in value:
        drawing.add_parts(name, _brush_pixels(value["rle"], size))
    elif "points" in value:
        points = [(number(x) / 100, number(y) / 100) for x, y in value["points"]]
        drawing.add(name, "polygon", points)
    elif "height" in value and not degrees:
        x, y = share("x"), share("y")
        drawing.add_box(name, (x, y, x + share("width"), y + share("height")))
    elif "height" in value or "radiusX" in value:
        if degrees and size == (1, 1):
            raise InputError("A turned shape comes without the size of its image.")
        # Turning happens in pixels: about a box's first corner, or an ellipse's centre.
        x, y = share("x") * width, share("y") * height
        if "height" in value:
            outline = corners(x, y, x + share("width") * width, y + share("height") * height)
        else:
            outline = ellipse([x, y], share("radiusX") * width, share("radiusY") * height)
        outline = turned(outline, [x, y], degrees)
        drawing.add(name, "polygon", [(x / width, y / height) for x, y in outline])
    else:
        drawing.skip(name, "key point or vector")


def _brush_pixels(packed: list[int], size: Size) -> Mask:
    """A brush stroke is a bit stream of runs over RGBA values, of which alpha counts."""
    bits, position = "".join(f"{byte:08b}" for byte in packed), 0

    def take(count: int) -> int:
        nonlocal position
        position += count
        return int(bits[position - count : position], 2)

    total, value_bits = take(32), take(5) + 1
    length_bits = [take(4) + 1 for _ in range(4)]
    if total != size[0] * size[1] * 4 or total > MAX_PIXELS * 4:
        raise InputError("A brush stroke does not have the size of its image.")
    values, done = np.zeros(total, dtype=np.uint8), 0
    while done < total:
        repeats = take(1)
        length = take(length_bits[take(2)]) + 1
        run = [take(value_bits) for _ in range(1 if repeats else length)]
        values[done : done + length] = run
        done += length
    return values[3::4].reshape(size[1], size[0]) >= 128
