"""Unpacks a ZIP archive within stated limits."""

import lzma
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from annotation.formats.files import why
from annotation.formats.text import CODE_PAGES, EncodingError, to_text
from fissura.errors import InputError
from fissura.progress import Progress

MAX_MEMBERS = 2_000_000
MAX_EXPANSION = 100  # photos barely shrink, and text about twentyfold
FREE_EXPANSION = 2**30  # below this size any ratio is fine: blank masks shrink a thousandfold
_UTF8_NAMES = 0x800
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


def unpack(path: Path, folder: Path, encoding: str, progress: Progress) -> list[tuple[str, str]]:
    """Returns the members that were left out, each with its reason."""
    try:
        archive = zipfile.ZipFile(path)
    except (*_DAMAGE, OSError, ValueError) as error:
        raise InputError(f"{path.name} is not a complete ZIP archive.") from error
    with archive:
        members = [m for m in archive.infolist() if not m.filename.endswith(("/", "\\"))]
        _check_limits(path, members, folder)
        left_out = []
        for done, member in enumerate(members):
            progress(done, len(members), "Unpacking")
            name = _name(member, path, encoding)
            try:
                _extract(archive, member, name, folder)
            except InputError as error:
                left_out.append((name, str(error)))
        return left_out


def _check_limits(path: Path, members: list[zipfile.ZipInfo], folder: Path) -> None:
    # zipfile stops at a member's declared size, so an archive cannot lie its way past these.
    size = sum(member.file_size for member in members)
    unpacks = f"{path.name} unpacks to {size / 2**30:,.1f} GiB"
    if len(members) > MAX_MEMBERS:
        raise InputError(f"{path.name} holds more than {MAX_MEMBERS:,} files.")
    if size > max(FREE_EXPANSION, MAX_EXPANSION * path.stat().st_size):
        raise InputError(f"{unpacks}, over {MAX_EXPANSION} times its size. Import it unpacked.")
    if size > shutil.disk_usage(folder).free:
        raise InputError(f"{unpacks}, more than is free in the data folder.")


def _name(member: zipfile.ZipInfo, archive: Path, encoding: str) -> str:
    if member.flag_bits & _UTF8_NAMES or member.filename.isascii():
        return member.filename
    raw = member.orig_filename.partition("\0")[0].encode("cp437")  # which zipfile has assumed
    try:
        return to_text(raw, encoding and CODE_PAGES[encoding].in_archives)
    except EncodingError as error:
        raise InputError(f"In {archive.name}, the file name {error}") from error


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, folder: Path) -> None:
    name = PureWindowsPath(path)  # which splits at both kinds of slash
    if name.anchor or ".." in name.parts:
        raise InputError("Its path leads out of the archive.")
    if member.flag_bits & _ENCRYPTED:
        raise InputError("It is protected by a password.")
    target = folder.joinpath(*name.parts)
    try:
        if target.exists():
            raise InputError("The archive holds this path twice.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except (*_DAMAGE, OSError) as error:
        with suppress(OSError):
            target.unlink()
        raise InputError(why(error)) from error
