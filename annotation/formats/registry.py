"""Every label format, for reading and for writing."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from annotation.formats import coco, cvat, gaps, label_studio, labelme, masks, voc, yolo
from annotation.formats.coverage import apply_coverage
from annotation.formats.datasets import Dataset
from annotation.formats.drawings import Entry
from annotation.formats.files import File, Pile, parse_json
from annotation.formats.legends import LEGEND_FILES, Legend, read_legends
from annotation.formats.markup import parse_xml
from annotation.formats.mask_files import take_masks
from annotation.images.decode import SUFFIXES
from fissura.errors import InputError
from fissura.progress import Progress

MAX_DOCUMENT_BYTES = 2**31
LABEL_SUFFIXES = (".json", ".jsonl", ".xml", ".txt", ".yaml", ".yml", ".names", ".data", ".npz")
# Lists of file names that tools write beside their labels; the labels say the same.
_LISTINGS = ("train.txt", "val.txt", "valid.txt", "test.txt", "obj.data", "notes.json")


class DocumentReader(Protocol):
    def recognises(self, document: Any, /) -> bool: ...
    def read(self, document: Any, file: File, pile: Pile, /) -> Iterator[Entry]: ...


_DOCUMENTS: dict[str, dict[str, DocumentReader]] = {
    ".json": {"COCO": coco, "Label Studio": label_studio, "LabelMe": labelme},
    ".xml": {"CVAT XML": cvat, "Pascal VOC": voc},
}
# Where two files label one image, the format that holds more goes first.
_RICHEST_FIRST = (
    "Masks",
    "GAPs",
    "CVAT XML",
    "COCO",
    "Label Studio",
    "LabelMe",
    "Pascal VOC",
    "YOLO",
)


class Writer(NamedTuple):
    title: str
    write: Callable[[Dataset], None]
    image_folder: str
    cannot_hold: str
    holds_ignored: bool = False


_ONLY_BOXES = "Every shape becomes its bounding box, without severity."
WRITERS = {
    "coco": Writer(
        "COCO", coco.write, "images", "Lines become polygons, with the line as an attribute."
    ),
    "cvat": Writer(
        "CVAT XML",
        cvat.write,
        "images",
        "A line's width and a severity become attributes.",
        holds_ignored=True,
    ),
    "masks": Writer(
        "Masks",
        masks.write,
        "images",
        "Shapes become pixels of one class each, the smaller shape on top, without severity.",
        holds_ignored=True,
    ),
    "voc": Writer("Pascal VOC", voc.write, "JPEGImages", _ONLY_BOXES),
    "yolo": Writer("YOLO boxes", yolo.write_boxes, "images", _ONLY_BOXES),
    "yolo-seg": Writer(
        "YOLO polygons",
        yolo.write_polygons,
        "images",
        "Every shape becomes polygons, without severity.",
    ),
}


def read_labels(
    pile: Pile, progress: Progress, *, only_labels: bool = False
) -> dict[str, list[Entry]]:
    """Take the label files from the pile, and return their entries by format.

    With `only_labels` the user has pointed at the pile, so images in it may be masks by any name.
    """
    found: dict[str, list[Entry]] = {title: [] for title in _RICHEST_FIRST}
    pile.take(f for f in pile.with_suffix(".txt") if "ImageSets" in f.folders)
    pile.take(pile.named(*_LISTINGS))
    found["GAPs"] += gaps.read(gaps.take_masks(pile), pile)
    mask_files = take_masks(pile)
    documents = pile.with_suffix(*_DOCUMENTS)
    for done, file in enumerate(documents):
        progress(done, len(documents), "Reading label files")
        with pile.reading(file):
            _read_document(file, pile, found)
    found["YOLO"] += yolo.read(pile)
    if only_labels and not mask_files and not any(found.values()):
        mask_files = pile.take(pile.with_suffix(*SUFFIXES))
    legends = read_legends(pile)
    found["Masks"] += masks.read(mask_files, legends, pile)
    for entries in found.values():
        _declare_classes(entries, legends)
    apply_coverage([entry for entries in found.values() for entry in entries], pile)
    return {title: entries for title, entries in found.items() if entries}


def drop_labels(pile: Pile) -> None:
    """Take the label files unread, so that masks do not pass for photos."""
    if dropped := gaps.take_masks(pile) + take_masks(pile):
        reason = f"This and all like it, {len(dropped):,} in all, are masks and so not frames."
        pile.report("note", dropped[0].name, reason)
    pile.take(pile.with_suffix(*LABEL_SUFFIXES) + pile.named(*LEGEND_FILES))


def _read_document(file: File, pile: Pile, found: dict[str, list[Entry]]) -> None:
    if file.path.stat().st_size > MAX_DOCUMENT_BYTES:
        raise InputError("A label file may have 2 GiB. Export it in parts.")
    document = parse_xml(file) if file.suffix == ".xml" else parse_json(file)
    for title, reader in _DOCUMENTS[file.suffix].items():
        if reader.recognises(document):
            pile.take([file])
            found[title] += list(reader.read(document, file, pile))
            return


def _declare_classes(entries: list[Entry], legends: dict[File, Legend | None]) -> None:
    """Files without a list of classes declare, together, all that any of them uses."""
    unlisted = [entry for entry in entries if not entry.classes]
    names = dict.fromkeys(sorted({mark.name for entry in unlisted for mark in entry.read().marks}))
    for file, legend in legends.items():
        if legend and file.basename == "labelmap.txt":
            names = dict.fromkeys(legend.names.values()) | names
    classes = list(names)
    for entry in unlisted:
        entry.classes = classes
