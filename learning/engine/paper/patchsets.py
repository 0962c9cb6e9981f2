"""The patches of one comparison: drawn once, kept on disk, and the same for every detector."""

from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from annotation.images.decode import Pixels
from fissura.errors import InputError

CONTEXT = 100  # what is kept of each patch; the label is about its middle
UNKNOWN = -1
_Value = TypeVar("_Value", bound=np.generic)
DISTRESS_SHARES = {"train": 1 / 8, "validation": 1 / 4, "test": 1 / 20}


class PatchSet(NamedTuple):
    pixels: Pixels  # … × side × side
    labels: NDArray[np.int8]  # 1 is distress, 0 intact


# Besides the three splits there may be "paint", intact test patches with road paint, and
# "example-N", the patches of a picture laid out as rows × columns.
Patches = dict[str, PatchSet]


def split_sizes(budget: int) -> dict[str, int]:
    """How many patches to draw, so that evaluating stays a small part of a training budget."""
    test = int(np.clip(budget // 6, 400, 40_000))
    return {"train": min(budget, 200_000), "validation": test * 2 // 5, "test": test}


def centre(pixels: NDArray[_Value], side: int) -> NDArray[_Value]:
    start = (pixels.shape[-1] - side) // 2
    return pixels[..., start : start + side, start : start + side]


class Reservoir:
    """A uniform sample of all the patches that it is offered, in bounded memory."""

    def __init__(self, capacity: int, side: int, rng: Generator) -> None:
        self._pixels = np.empty((capacity, side, side), dtype=np.uint8)
        self._offered, self._rng = 0, rng

    def offer(self, source: Pixels, chosen: NDArray[np.bool_]) -> None:
        """`source` may be a view or a memory map: only the patches that are kept get read."""
        places = np.argwhere(chosen)
        ranks = self._offered + np.arange(len(places))
        slots = np.where(ranks < len(self._pixels), ranks, self._rng.integers(ranks + 1))
        kept = slots < len(self._pixels)
        self._pixels[slots[kept]] = source[tuple(places[kept].T)]
        self._offered += len(places)

    @property
    def pixels(self) -> Pixels:
        return self._pixels[: self._offered]


class Sampler:
    """Draws one split with the paper's share of distress."""

    def __init__(self, split: str, size: int, side: int, rng: Generator) -> None:
        self._split, self._share, self._rng = split, DISTRESS_SHARES[split], rng
        distress = max(1, round(size * self._share))
        self._intact = Reservoir(round(distress / self._share) - distress, side, rng)
        self._distress = Reservoir(distress, side, rng)

    def offer(self, source: Pixels, labels: NDArray[np.int8]) -> None:
        self._intact.offer(source, labels == 0)
        self._distress.offer(source, labels == 1)

    def drawn(self) -> PatchSet:
        intact, distress = self._intact.pixels, self._distress.pixels
        intact_each = round(1 / self._share) - 1
        count = min(len(distress), len(intact) // intact_each)
        if not count:
            raise InputError(
                f"The {self._split} data has too few labels: {len(distress)} patches with distress "
                f"and {len(intact)} intact ones. It needs at least 1 and {intact_each}."
            )
        labels = self._rng.permutation(np.arange(count * (intact_each + 1)) < count)
        pixels = np.empty((len(labels), *intact.shape[1:]), dtype=np.uint8)
        for source, places in ((distress, labels), (intact, ~labels)):
            pixels[places] = source[self._rng.choice(len(source), places.sum(), replace=False)]
        return PatchSet(pixels, labels.astype(np.int8))


def save_patches(patches: Patches, folder: Path) -> None:
    draft = folder.with_suffix(".part")
    draft.mkdir(exist_ok=True)
    for name, (pixels, labels) in patches.items():
        np.save(draft / f"{name}.pixels.npy", pixels)
        np.save(draft / f"{name}.labels.npy", labels)
    draft.rename(folder)


def load_patches(folder: Path) -> Patches:
    names = sorted(path.name.split(".")[0] for path in folder.glob("*.labels.npy"))
    return {
        name: PatchSet(
            np.load(folder / f"{name}.pixels.npy", mmap_mode="c"),
            np.load(folder / f"{name}.labels.npy"),
        )
        for name in names
    }
