"""Which class each value of a mask stands for."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from annotation.formats.drawings import IGNORE, INTACT
from annotation.formats.files import File, Pile
from annotation.formats.tables import read_table
from annotation.images.decode import JPEG_SUFFIXES, load_pixels, open_image
from annotation.images.orientation import orientation_of, turn_pixels
from fissura.errors import InputError

Values = NDArray[np.integer]

UNNAMED = "distress"
LEGEND_FILES = ("classes.csv", "_classes.csv", "classes.xlsx", "labelmap.txt")
_COLUMNS = {
    "value": "value pixelvalue wert grauwert pixel colour color farbe rgb id index classid",
    "name": "class classname klasse name label bezeichnung",
}
_COLOUR = 1 << 24  # added to 0xRRGGBB, to keep colours apart from grey values
_MOST_CLASSES = 32  # more values than these are the soft edges of a two-tone mask


class Legend(NamedTuple):
    names: dict[int, str]

    @property
    def has_colours(self) -> bool:
        return max(self.names) >= _COLOUR

    @property
    def is_two_tone(self) -> bool:
        return self.names.keys() | {0} == {0, 255} and self.names[255] != IGNORE


def read_legends(pile: Pile) -> dict[File, Legend | None]:
    """The lists of classes among the files; None for one that cannot be read."""
    legends: dict[File, Legend | None] = {}
    for file in pile.take(pile.named(*LEGEND_FILES)):
        legends[file] = None
        with pile.reading(file):
            legends[file] = _legend(_labelmap(file) if file.suffix == ".txt" else _table(file))
    return legends


def _table(file: File) -> list[tuple[str, str]]:
    table = read_table(file, _COLUMNS, "value")
    if table is None or "name" not in table.fields:
        raise InputError("It needs the columns “value” and “class”.")
    return [(row.text("value"), row.text("name")) for row in table.rows if len(row.cells) == 2]


def _labelmap(file: File) -> list[tuple[str, str]]:
    lines = [line.split(":") for line in file.text().splitlines() if ":" in line]
    return [(fields[1], fields[0].strip()) for fields in lines if not fields[0].startswith("#")]


def _legend(rows: list[tuple[str, str]]) -> Legend:
    names: dict[int, str] = {}
    for value, name in rows:
        plain = name.lower() if name.lower() in (IGNORE, INTACT) else name
        if names.setdefault(_value(value), plain) != plain:
            raise InputError(f"It gives the value {value} to two classes.")
    if not names:
        raise InputError("It lists no classes.")
    return Legend(names)


def _value(text: str) -> int:
    if re.fullmatch(r"\d+([.,]0+)?", text):
        return int(re.split("[.,]", text)[0])
    parts = [int(part) for part in re.findall(r"\d+", text)]
    if re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        parts = list(bytes.fromhex(text[1:]))
    if len(parts) != 3 or max(parts) > 255:
        raise InputError(f"“{text}” is neither a grey value nor a colour such as #ff0000.")
    return parts[0] if len(set(parts)) == 1 else _COLOUR + int.from_bytes(bytes(parts))


def value_name(value: int) -> str:
    return f"colour #{value - _COLOUR:06x}" if value >= _COLOUR else f"value {value}"


def read_values(file: File, legend: Legend) -> tuple[Values, list[int]]:
    """A mask's values, and those that occur."""
    values = _pixels(file, by_colour=legend.has_colours)
    present = list(_counts(values))
    if legend.is_two_tone and (present == [0, 1] or _has_soft_edges(present, file)):
        values = (values >= (1 if present == [0, 1] else 128)).astype(np.uint8) * np.uint8(255)
        present = list(_counts(values))
    return values, present


def _has_soft_edges(values: Collection[int], file: File) -> bool:
    """Black and white, but saved as JPEG or scaled, so that it holds greys that are no classes."""
    near_white = 255 in values and any(240 <= value < 255 for value in values)
    return max(values, default=0) <= 255 and (
        len(values) > _MOST_CLASSES or file.suffix in JPEG_SUFFIXES or near_white
    )


def _pixels(file: File, by_colour: bool) -> Values:
    with open_image(file.path) as image:
        load_pixels(image)
        is_grey = file.suffix in JPEG_SUFFIXES  # JPEG keeps no colour exactly
        values = np.asarray(image.convert("L")) if is_grey else _values(image, by_colour)
        return turn_pixels(values, orientation_of(image))


def _values(image: Image.Image, by_colour: bool) -> Values:
    if image.mode.startswith("I") or (image.mode == "P" and not by_colour and _indexes(image)):
        return np.asarray(image)
    if image.mode in ("1", "L"):
        return np.asarray(image.convert("L"))
    red, green, blue, alpha = np.asarray(image.convert("RGBA")).transpose(2, 0, 1).astype(np.int32)
    is_grey = (red == green) & (green == blue)
    values = np.where(is_grey, red, _COLOUR + (red << 16 | green << 8 | blue))
    return np.where(alpha >= 128, values, 0)


def _indexes(image: Image.Image) -> bool:
    """A palette of greys only saves a grey mask smaller; one of colours shows class numbers."""
    palette = image.getpalette() or []
    return not palette[::3] == palette[1::3] == palette[2::3]


def _counts(values: Values) -> dict[int, int]:
    if values.dtype == np.uint8:
        histogram = cv2.calcHist([np.ascontiguousarray(values)], [0], None, [256], [0, 256]).ravel()
        return {int(value): int(histogram[value]) for value in np.flatnonzero(histogram)}
    found, counts = np.unique(values, return_counts=True)
    return dict(zip(found.tolist(), counts.tolist(), strict=True))


def guess_legend(masks: list[File], pile: Pile) -> Legend | None:
    """Without a list, classes get names that claim nothing, for `--map` to rename."""
    counts: Counter[int] = Counter()
    for file in masks:
        try:
            counts.update(_counts(_pixels(file, by_colour=False)))
        except (InputError, OSError):
            continue  # reported when its turn comes to be read
    folder = "/".join(masks[0].folders) or pile.name
    advice = "A classes.csv beside them, with the columns value and class, names their values."
    drawn = sorted(counts.keys() - {0})
    is_soft = _has_soft_edges(counts, masks[0])
    dark = sum(count for value, count in counts.items() if value < (128 if is_soft else 1))
    if dark * 2 < counts.total() - (counts[255] if len(drawn) > 1 and not is_soft else 0):
        pile.report(
            "note", folder, f"Most of these masks is not black, as intact road is. {advice}"
        )
        return None
    if len(drawn) > _MOST_CLASSES and not is_soft:
        pile.report("note", folder, f"These masks have too many colours to be classes. {advice}")
        return None
    if is_soft or len(drawn) <= 1:
        names = {drawn[0] if len(drawn) == 1 else 255: UNNAMED}
    else:
        names = {value: IGNORE if value == 255 else value_name(value) for value in drawn}
    listed = ", ".join(f"“{name}”" for name in names.values())
    pile.report(
        "note", folder, f"These masks name no classes, so they are read as {listed}. {advice}"
    )
    return Legend(names)
