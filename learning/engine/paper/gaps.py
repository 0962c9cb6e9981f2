"""Reads patch chunks of the GAPs data set. The pickles beside them are never opened."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotation.images.decode import Pixels
from fissura.errors import InputError
from fissura.progress import Progress, silent
from learning.engine.paper.patchsets import (
    CONTEXT,
    Patches,
    PatchSet,
    Sampler,
    centre,
    split_sizes,
)
from learning.engine.patches import PATCH

_SUBSETS = {"train": "train", "validation": "valid", "test": "test"}
_EXAMPLE_GRID = (6, 10)


def read_gaps(folder: Path, budget: int, progress: Progress = silent) -> Patches:
    """`folder` is one set of patches, such as v1/NORMvsDISTRESS_64, or a folder above it."""
    root = _patch_set(folder)
    rng = np.random.default_rng(0)
    patches: Patches = {}
    for split, subset in _SUBSETS.items():
        chunks = sorted((root / subset).glob("chunks_*_x.npy"))
        if not chunks:
            raise InputError(f"There are no GAPs patch chunks in {root / subset}.")
        side = _read_chunk(chunks[0]).pixels.shape[-1]
        sampler = Sampler(split, split_sizes(budget)[split], side, rng)
        for done, chunk in enumerate(chunks):
            progress(done, len(chunks), f"Drawing {split} patches")
            sampler.offer(*_read_chunk(chunk))
        patches[split] = sampler.drawn()
    mosaic = np.resize(np.arange(len(patches["test"].labels)), _EXAMPLE_GRID)
    patches["example-1"] = PatchSet(patches["test"].pixels[mosaic], patches["test"].labels[mosaic])
    return patches


def _patch_set(folder: Path) -> Path:
    found = sorted({chunk.parents[1] for chunk in folder.glob("**/train/chunks_*_x.npy")})
    if not found:
        raise InputError(f"There are no GAPs patch chunks (train/chunks_…_x.npy) in {folder}.")
    if len(found) > 1:
        raise InputError(f"Name one of these sets of patches: {', '.join(map(str, found))}.")
    return found[0]


def _read_chunk(path: Path) -> PatchSet:
    x, y = _array(path), _array(path.with_name(path.name.removesuffix("x.npy") + "y.npy"))
    if x.ndim != 4 or x.shape[2] != x.shape[3] or x.shape[3] < PATCH or y.size != len(x):
        raise InputError(
            f"{path.name} has the shape {x.shape} and {y.size} labels. Expected are square patches "
            f"of at least {PATCH} px as sample × channel × y × x, with one label each."
        )
    pixels = centre(x[:, 0], min(x.shape[3], CONTEXT))
    return PatchSet(_eight_bits(pixels), (y.ravel() != 0).astype(np.int8))


def _array(path: Path) -> NDArray[np.uint8]:
    try:
        return np.asarray(np.load(path, mmap_mode="r"))
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{path.name} cannot be read: {error}") from error


def _eight_bits(pixels: Pixels) -> Pixels:
    if pixels.dtype.kind != "f":
        return pixels
    return np.asarray(((pixels + 1) * 127.5).round().clip(0, 255), dtype=np.uint8)  # from -1 to 1
