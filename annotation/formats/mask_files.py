"""Tells mask images from photos, by their folder or the end of their name."""

import re

from annotation.formats.files import File, Pile
from annotation.images.decode import JPEG_SUFFIXES, SUFFIXES

MASK_ENDING = re.compile(r"[ _.-](mask|gt|label|seg)(?=\.\w+$)", re.I)
_MASK_FOLDER = re.compile(r"(.*[ _-])?(masks?|masken|gt|ground[ _-]?truths?)([ _-].*)?", re.I)
_LABEL_FOLDER = re.compile(r".*(labels?|annotations?|annot)|segmentation(class)?|seg|.*_lab", re.I)
_PHOTO_FOLDER = re.compile(r".*(images?|imgs?|photos?|fotos?|bilder|frames)", re.I)


def take_masks(pile: Pile) -> list[File]:
    # VOC numbers the objects here, and names their classes in SegmentationClass.
    pile.take(file for file in pile.with_suffix(".png") if "SegmentationObject" in file.folders)
    images = pile.with_suffix(*SUFFIXES)
    likely = dict.fromkeys(file for file in images if _is_named_as_mask(file))
    if not likely:
        return pile.take(images if _holds_only_masks(pile, images) else [])
    # A JPEG is a photo, whatever its folder is called, unless that folder mirrors other photos.
    photos = {_stem(file) for file in images if file not in likely}
    mirrors = {tuple(file.folders) for file in likely if _stem(file) in photos}
    return pile.take(
        f for f in likely if f.suffix not in JPEG_SUFFIXES or tuple(f.folders) in mirrors
    )


def _is_named_as_mask(file: File) -> bool:
    if MASK_ENDING.search(file.name):
        return True
    for folder in reversed(file.folders):
        if _MASK_FOLDER.fullmatch(folder) or _LABEL_FOLDER.fullmatch(folder):
            return True
        if _PHOTO_FOLDER.fullmatch(folder):
            break
    return False


def _holds_only_masks(pile: Pile, images: list[File]) -> bool:
    beside_legend = [file.folders for file in pile.named("classes.csv")]
    if _MASK_FOLDER.fullmatch(pile.name):
        beside_legend.append([])
    return all(
        file.suffix not in JPEG_SUFFIXES and file.folders in beside_legend for file in images
    )


def _stem(file: File) -> str:
    return MASK_ENDING.sub("", file.basename).rpartition(".")[0]
