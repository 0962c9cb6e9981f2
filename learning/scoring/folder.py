"""Runs a model over image files that are no part of any project."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from annotation.images.decode import SUFFIXES, decode
from fissura.errors import InputError
from fissura.progress import Progress
from learning.engine.examples import Picture
from learning.engine.inference import predict
from learning.engine.model import Model


class Predicted(NamedTuple):
    scores: dict[str, float]  # by the written file's path inside the output folder
    unreadable: dict[str, str]


def predict_files(model: Model, images: Path, out: Path, progress: Progress) -> Predicted:
    """Write each image's distress probability as `<stem>.png`, in sub-folders like its own."""
    targets = _targets(images.resolve(), out.resolve())
    pictures = (Picture(partial(decode, path, grey=True)) for path in targets)
    found = Predicted({}, {})
    for done, (path, result) in enumerate(zip(targets, predict(model, pictures), strict=True)):
        progress(done, len(targets), "Predicting")
        if isinstance(result, InputError):
            found.unreadable[str(path)] = str(result)
        else:
            _save(Image.fromarray(result.full_size()), out / targets[path])
            found.scores[targets[path].as_posix()] = round(result.summary.score, 4)
    return found


def _targets(images: Path, out: Path) -> dict[Path, Path]:
    root = images if images.is_dir() else images.parent
    if out == root:
        raise InputError("The maps would mix with the images. Choose another folder for --out.")
    paths = _images_below(root, out) if images.is_dir() else [images]
    if not paths:
        raise InputError(f"There are no images in {images}.")
    targets = {path: path.relative_to(root).with_suffix(".png") for path in paths}
    [(commonest, uses)] = Counter(targets.values()).most_common(1)
    if uses > 1:
        raise InputError(f"{uses} images would be written to {commonest}. Rename all but one.")
    if clash := next((t for t in targets.values() if out / t in targets), None):
        raise InputError(f"A map would replace the image {out / clash}. Choose another --out.")
    return targets


def _images_below(root: Path, out: Path) -> list[Path]:
    return [
        path
        for path in sorted(root.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not (out.is_relative_to(root) and path.is_relative_to(out))  # an earlier run's maps
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
    ]


def _save(image: Image.Image, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, compress_level=1)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
