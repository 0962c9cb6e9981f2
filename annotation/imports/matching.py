"""Finds the frame that a label file or a manifest row means."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annotation.formats.files import shared_start
from annotation.images.decode import SUFFIXES
from fissura.errors import InputError

_ENDINGS = SUFFIXES | {".xml", ".json", ".txt"}
_IMAGE_FOLDERS = {"images", "image", "img", "imgs", "jpegimages", "data", "frames", "photos"}


class _Name(NamedTuple):
    folders: list[str]
    stem: str
    suffix: str


def _split(name: str) -> _Name:
    plain = unicodedata.normalize("NFC", name).strip().casefold().replace("\\", "/")
    *folders, last = plain.split("/")
    stem, dot, suffix = last.rpartition(".")
    return _Name(folders, stem, suffix) if dot + suffix in _ENDINGS else _Name(folders, last, "")


class Matcher:
    """Names come from other machines, so only their ends count: in any case, with any suffix."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_stem: dict[str, list[tuple[str, _Name]]] = defaultdict(list)
        self._folders: set[str] = set()
        for path in paths:
            name = _split(path)
            self._by_stem[_unpadded(name.stem)].append((path, name))
            self._folders.update(name.folders[-1:])
        self._folders -= _IMAGE_FOLDERS

    def find(self, names: Sequence[str], source: str) -> str:
        """The path for the first of the names that fits. `source` is the file that gives them."""
        near = _split(source).folders
        reason = f"No image matches “{names[0] if names else ''}”."
        for name in names:
            best = self._best(name, near)
            if len(best) == 1:
                return best[0]
            if best:
                reason = f"“{name}” could be {best[0]} or {best[1]}."
        raise InputError(reason)

    def _best(self, given: str, near: list[str]) -> list[str]:
        wanted = _split(given)
        # "a/1.txt" never means "b/1.jpg" while a folder "a" of other images exists.
        demanded = self._folders.intersection(wanted.folders[-1:] or near[-1:])
        candidates = self._by_stem.get(_unpadded(wanted.stem))
        if not candidates:  # 1.jpg.json
            candidates = self._by_stem.get(_unpadded(_split(wanted.stem).stem), [])
        ranked = defaultdict(list)
        for path, name in candidates:
            if demanded.issubset(name.folders):
                rank = (
                    shared_start(reversed(wanted.folders), reversed(name.folders)),
                    len(set(name.folders).intersection(near, set(near) - _IMAGE_FOLDERS)),
                    shared_start(near, name.folders),
                    len(set(name.folders).intersection(wanted.folders)),
                    name.stem == wanted.stem,
                    name.suffix == wanted.suffix,
                    path == given or name.folders == near + wanted.folders,
                    path.endswith(given),
                )
                ranked[rank].append(path)
        return ranked[max(ranked)] if ranked else []


def _unpadded(stem: str) -> str:
    return stem.lstrip("0") if stem.isdigit() else stem  # spreadsheets turn 0042 into 42
