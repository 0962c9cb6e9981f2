"""Lists the files of a folder, with the ZIP archives in it unpacked."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import mkdtemp

from annotation.formats.files import File, Pile
from annotation.imports.archives import unpack
from fissura.errors import InputError
from fissura.progress import Progress

MAX_PATH_LENGTH = 1000
_DEEPEST_NESTING = 2  # an archive of archives, as a whole data set often is
_CLUTTER = re.compile(r"\..*|~\$.*|__MACOSX|@eaDir|thumbs\.db|desktop\.ini", re.I)
_PAPERWORK = re.compile(r"(readme|licen[cs]e)((\.\w+)?\.(txt|md|rst|pdf|html))?")


def gather(
    path: Path, scratch: Path, roots: Sequence[Path] | None, progress: Progress, encoding: str = ""
) -> Pile:
    """With `roots`, links that lead out of them are not followed."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    pile = Pile(_readable(path.name if path.is_dir() else path.stem), encoding)
    if path.is_dir():
        _add_folder(pile, path, "", roots)
    elif path.suffix.lower() == ".zip":
        _add_archive(pile, path, "", scratch, progress)
    else:
        _add_file(pile, path.name, path)
    for _ in range(_DEEPEST_NESTING):
        for archive in pile.take(pile.with_suffix(".zip")):
            with pile.reading(archive):
                _add_archive(pile, archive.path, f"{archive.name[:-4]}/", scratch, progress)
    pile.take(file for file in pile.files.values() if _PAPERWORK.fullmatch(file.basename))
    pile.files = {name: pile.files[name] for name in sorted(pile.files, key=natural_order)}
    return pile


def natural_order(name: str) -> list[str]:
    """Puts 2.jpg before 10.jpg."""
    parts = re.split(r"([0-9]+)", name.casefold())
    parts[1::2] = [digits.zfill(24) for digits in parts[1::2]]
    return parts


def _add_archive(pile: Pile, path: Path, prefix: str, scratch: Path, progress: Progress) -> None:
    folder = Path(mkdtemp(dir=scratch))
    for member, reason in unpack(path, folder, pile.encoding, progress):
        pile.report("rejected", prefix + member, reason)
    # Zipping a folder wraps it in itself; without the wrapper, ZIP and folder give equal frames.
    inside = [child for child in folder.iterdir() if not _CLUTTER.fullmatch(child.name)]
    is_wrapped = len(inside) == 1 and inside[0].is_dir() and inside[0].name == path.stem
    _add_folder(pile, inside[0] if is_wrapped else folder, prefix, None)


def _add_folder(pile: Pile, folder: Path, prefix: str, roots: Sequence[Path] | None) -> None:
    for name, path in _walk(pile, folder, prefix, roots, (folder.resolve(),)):
        _add_file(pile, name, path)


def _walk(
    pile: Pile, folder: Path, prefix: str, roots: Sequence[Path] | None, above: tuple[Path, ...]
) -> Iterator[tuple[str, Path]]:
    try:
        children = [child for child in os.scandir(folder) if not _CLUTTER.fullmatch(child.name)]
    except OSError as error:
        pile.report("rejected", _readable(prefix) or pile.name, f"{error.strerror}.")
        return
    for child in children:
        name, path = prefix + child.name, Path(child.path)
        real = Path(os.path.realpath(path)) if child.is_symlink() else None
        if real and roots is not None and not any(map(real.is_relative_to, roots)):
            pile.report("rejected", _readable(name), "It links to outside the import folders.")
        elif real and (not real.exists() or real in above):
            pile.report("rejected", _readable(name), "It is a link that leads nowhere new.")
        elif child.is_dir():
            yield from _walk(pile, path, f"{name}/", roots, (*above, path.resolve()))
        elif child.is_file():
            yield name, path


def _add_file(pile: Pile, name: str, path: Path) -> None:
    clean = _readable(name)
    if len(clean) > MAX_PATH_LENGTH:
        pile.report("rejected", clean[:200], f"Its path is over {MAX_PATH_LENGTH:,} characters.")
    elif clean in pile.files:
        pile.report("rejected", clean, "Another file of this import has the same path.")
    else:
        pile.add(File(clean, path, pile.encoding))


def _readable(name: str) -> str:
    """macOS spells ä as two characters, and old disks hold bytes that are no text at all."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
