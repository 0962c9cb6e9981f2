"""Uploads arrive in pieces, in any order of files, and carry on after a break."""

import shutil
from itertools import groupby
from pathlib import Path, PureWindowsPath
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max, Sum

from annotation.imports.models import BatchState, ImportBatch, UploadPiece
from fissura.errors import ConflictError, InputError
from fissura.progress import Progress

MAX_PIECE_BYTES = 16 * 2**20
MAX_FILE_BYTES = 100 * 2**30
_LONGEST_NAME = 255  # bytes, on most file systems


def received(batch: ImportBatch) -> list[dict[str, object]]:
    """Each file's size and how much of it is here."""
    files = batch.pieces.values("path").annotate(total=Max("file_size"), received=Sum("size"))
    return [{"path": f["path"], "size": f["total"], "received": f["received"]} for f in files]


def add_piece(batch: ImportBatch, path: str, file_size: int, offset: int, data: bytes) -> int:
    """Returns how many bytes of the file are here. Offset 0 begins the file anew."""
    path = _inside(path)
    if len(data) > MAX_PIECE_BYTES or offset + len(data) > file_size:
        raise InputError("A piece may have 16 MiB, and must end within its file.")
    stored = default_storage.save(f"uploads/{batch.pk}/{uuid4().hex}", ContentFile(data))
    piece = UploadPiece(
        path=path, file_size=file_size, offset=offset, size=len(data), stored=stored
    )
    try:
        replaced = _append(batch.pk, piece)
    except InputError:
        default_storage.delete(stored)
        raise
    for name in replaced:
        default_storage.delete(name)
    return offset + len(data)


@transaction.atomic
def _append(batch_id: int, piece: UploadPiece) -> list[str]:
    batch = ImportBatch.objects.select_for_update(no_key=True).filter(pk=batch_id).first()
    if not batch or batch.state != BatchState.DRAFT or batch.is_busy or batch.options.get("path"):
        raise ConflictError("This import takes no more files.")
    pieces = batch.pieces.filter(path=piece.path)
    before = pieces.filter(offset__lt=piece.offset, file_size=piece.file_size)
    if (here := before.aggregate(bytes=Sum("size", default=0))["bytes"]) != piece.offset:
        raise ConflictError(f"The next piece of {piece.path} begins at byte {here}.")
    later = pieces.filter(offset__gte=piece.offset)  # sent again, as after a lost answer
    replaced = list(later.values_list("stored", flat=True))
    if replaced:
        later.delete()
    piece.batch = batch
    piece.save()
    return replaced


def _inside(path: str) -> str:
    name = PureWindowsPath(path)
    is_too_long = any(len(part.encode()) > _LONGEST_NAME for part in name.parts)
    if name.anchor or not name.parts or ".." in name.parts or is_too_long:
        raise InputError(f"“{path[:200]}” is not a relative path of a file.")
    return name.as_posix()


def assemble_uploads(batch: ImportBatch, scratch: Path, progress: Progress) -> Path:
    """Returns what to import: the folder of uploads or, if it is only one, that file."""
    folder = scratch / "upload" / (batch.name.replace("/", " ").strip(". ")[:60] or "Upload")
    pieces = list(batch.pieces.order_by("path", "offset"))
    if not pieces:
        raise InputError("No files have been uploaded yet.")
    done = 0
    for path, group in groupby(pieces, key=lambda piece: piece.path):
        parts = list(group)
        if sum(part.size for part in parts) != parts[0].file_size:
            raise InputError(f"The upload of {path} is not complete. Add the same files again.")
        _join(parts, folder / path)
        progress(done := done + len(parts), len(pieces), "Collecting the upload")
    top = list(folder.iterdir())
    return top[0] if len(top) == 1 and top[0].is_file() else folder


def _join(parts: list[UploadPiece], target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as whole:
            for part in parts:
                with default_storage.open(part.stored) as piece:
                    shutil.copyfileobj(piece, whole)
    except OSError as error:
        raise InputError(f"{parts[0].path} cannot be put together: {error.strerror}.") from error


def delete_uploads(batch: ImportBatch) -> None:
    for stored in batch.pieces.values_list("stored", flat=True):
        default_storage.delete(stored)
    batch.pieces.all().delete()
