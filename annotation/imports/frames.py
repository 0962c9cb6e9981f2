"""Turns image files into frames: verified, copied and added in small transactions."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.formats.files import File, Problem, why
from annotation.images.probe import probe
from annotation.imports.summary import Summary
from annotation.imports.threads import CHUNK, in_chunks
from annotation.roads.adding import add_frames
from annotation.roads.models import Frame, Survey
from fissura.errors import InputError
from fissura.progress import Progress

MAX_IMAGE_BYTES = 2**31


class Known(NamedTuple):
    sha256: str
    section: str
    station_m: float | None


def known_frames(survey: Survey, files: Sequence[File]) -> dict[str, Known]:
    known = {}
    for start in range(0, len(files) if survey.pk else 0, CHUNK):
        paths = [file.name for file in files[start : start + CHUNK]]
        frames = survey.frames.filter(path__in=paths)
        for row in frames.values_list("path", "sha256", "section__key", "station_m"):
            known[row[0]] = Known(*row[1:])
    return known


def compare_known(
    files: Sequence[File], known: dict[str, Known], summary: Summary, progress: Progress
) -> set[str]:
    """Returns the paths whose bytes differ from the frame that the survey already has."""

    def fault(file: File) -> str:
        try:
            with file.path.open("rb") as data:
                is_same = hashlib.file_digest(data, "sha256").hexdigest() == known[file.name].sha256
        except OSError as error:
            return why(error)
        return "" if is_same else "The survey has another image under this path, and keeps it."

    changed = set()
    for chunk in in_chunks(fault, files, progress, "Comparing with earlier imports"):
        for file, reason in chunk:
            if reason:
                changed.add(file.name)
                summary.problems.append(Problem("conflict", file.name, reason))
    summary.frames_known += len(files) - len(changed)
    summary.frames_rejected += len(changed)
    return changed


def take_in(
    frames: Sequence[tuple[Frame, File]],
    is_linked: Callable[[Path], bool],
    summary: Summary,
    progress: Progress,
) -> dict[str, Frame]:
    """Returns the frames whose image is sound, by path. A dry run saves none."""

    def fault(pair: tuple[Frame, File]) -> str:
        frame, file = pair
        try:
            data = _verified(frame, file)
        except (InputError, OSError) as error:
            return why(error)
        if is_linked(file.path):
            frame.file = str(file.path)
        elif not summary.dry_run:
            frame.file = _store(frame, file.suffix, data)  # a full disk stops the import
        return ""

    sound = {}
    for chunk in in_chunks(fault, frames, progress, "Checking and copying images"):
        faults = [Problem("rejected", file.name, reason) for (_, file), reason in chunk if reason]
        summary.problems += faults
        summary.frames_rejected += len(faults)
        fresh = [frame for (frame, _), reason in chunk if not reason]
        if fresh and not summary.dry_run:
            fresh = _add_unless_there(fresh)
        summary.frames_added += len(fresh)
        summary.roles.update(str(frame.role) for frame in fresh)
        summary.blind += sum(frame.blind for frame in fresh)
        sound.update({frame.path: frame for frame in fresh})
    sections = {id(frame.section): frame.section for frame in sound.values()}.values()
    summary.roads = sorted({section.road.name for section in sections})
    summary.sections = len(sections)
    return sound


def _verified(frame: Frame, file: File) -> bytes:
    if file.path.stat().st_size > MAX_IMAGE_BYTES:
        raise InputError("An image file may have 2 GiB.")
    data = file.path.read_bytes()
    frame.sha256, frame.width, frame.height, frame.orientation = probe(data)
    return data


def _store(frame: Frame, suffix: str, data: bytes) -> str:
    # The name follows from path and bytes, so a resumed import finds what it had copied.
    key = hashlib.sha256(f"{frame.path}{frame.sha256}".encode()).hexdigest()
    name = f"frames/{frame.survey_id}/{key[:2]}/{key[2:32]}{suffix}"
    if default_storage.exists(name):
        if default_storage.size(name) == len(data):
            return name
        default_storage.delete(name)
    return default_storage.save(name, ContentFile(data))


@transaction.atomic
def _add_unless_there(frames: list[Frame]) -> list[Frame]:
    """Two imports of one folder at the same time add each frame once."""
    survey = Survey.objects.select_for_update(no_key=True).get(pk=frames[0].survey_id)
    there = survey.frames.filter(path__in=[frame.path for frame in frames])
    taken = set(there.values_list("path", flat=True))
    fresh = [frame for frame in frames if frame.path not in taken]
    add_frames(fresh)
    return fresh
