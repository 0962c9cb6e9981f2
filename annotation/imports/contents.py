"""Sorts what was handed in: images, labels, manifests and the survey's own description."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from annotation.formats.coverage import FILE_NAME as COVERAGE
from annotation.formats.drawings import Entry
from annotation.formats.files import File, Pile
from annotation.formats.registry import drop_labels, read_labels
from annotation.images.decode import SUFFIXES
from annotation.imports.gathering import gather
from annotation.imports.manifest import Place, find_manifest, named_manifests
from annotation.imports.options import NO_LABELS, ImportOptions
from annotation.imports.video import sample_videos
from fissura.errors import InputError
from fissura.progress import Progress

_OTHER_IMAGES = (".heic", ".heif", ".avif", ".gif", ".jp2", ".jxl", ".pgm", ".ppm", ".dng")


@dataclass
class Contents:
    pile: Pile  # empty by now, but for its problems
    images: list[File]
    video_places: dict[str, Place]
    labels: dict[str, list[Entry]]  # by format
    manifests: list[File]
    description: File | None  # survey.json


def sort_contents(
    path: Path,
    options: ImportOptions,
    scratch: Path,
    roots: Sequence[Path] | None,
    progress: Progress,
) -> Contents:
    progress(0, 0, "Looking through the files")
    pile = gather(path, scratch, roots, progress, options.encoding)
    description = pile.files.pop("survey.json", None)
    labels = {}
    if not options.labels:
        labels = read_labels(pile, progress)
    elif options.labels != NO_LABELS:
        labels = _labels_elsewhere(Path(options.labels), path, pile, scratch, progress)
    if options.labels:
        drop_labels(pile)
    video_places = sample_videos(pile, options, scratch, progress)
    if options.manifest:
        manifests = [_given_manifest(Path(options.manifest), pile)]
    else:
        manifests = find_manifest(pile)
    images = pile.take(pile.with_suffix(*SUFFIXES))
    _report_unused(pile)
    if not images and not labels:
        reasons = "".join(f"\n{problem.file}: {problem.reason}" for problem in pile.problems[:5])
        raise InputError(f"{path.name} holds no images, videos or labels to import.{reasons}")
    return Contents(pile, images, video_places, labels, manifests, description)


def _labels_elsewhere(
    path: Path, images_path: Path, images: Pile, scratch: Path, progress: Progress
) -> dict[str, list[Entry]]:
    pile = gather(path, scratch, None, progress, images.encoding)
    if path.is_file() and path.with_name(COVERAGE).is_file():
        pile.add(File(COVERAGE, path.with_name(COVERAGE)))
    if path.is_relative_to(images_path) and path != images_path:
        # Named as the images are, so that a label finds the image nearest to it.
        prefix = (path if path.is_dir() else path.parent).relative_to(images_path)
        files = (
            file._replace(name=(prefix / name).as_posix()) for name, file in pile.files.items()
        )
        pile.files = {file.name: file for file in files}
    before = set(pile.files.values())
    labels = read_labels(pile, progress, only_labels=not images_path.is_relative_to(path))
    images.problems += pile.problems
    if not labels:
        reasons = "".join(f"\n{problem.file}: {problem.reason}" for problem in pile.problems[:5])
        raise InputError(f"{path} holds no labels in a format that Fissura reads.{reasons}")
    read = {file.path for file in before - set(pile.files.values())}
    images.take(file for file in images.files.values() if file.path in read)
    return labels


def _given_manifest(path: Path, pile: Pile) -> File:
    if not path.is_file():
        raise InputError(f"The manifest {path} does not exist.")
    inside = pile.take(file for file in pile.files.values() if file.path == path)
    pile.take(named_manifests(pile))
    return inside[0] if inside else File(path.name, path, pile.encoding)


def _report_unused(pile: Pile) -> None:
    for file in pile.take(pile.files.values()):
        reason = "It is no image, video, manifest or label file that Fissura reads."
        if file.suffix in _OTHER_IMAGES:
            reason = "Fissura does not read this kind of image. Save it as JPEG, PNG or TIFF."
        pile.report("unused", file.name, reason)
